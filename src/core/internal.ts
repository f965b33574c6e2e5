/**
 * What the layers above need beyond the public names. It is no entry point of the package, and may change freely.
 * A few public names are here too, so that a command's own process need not load `math`.
 */

export { failedExternalsOf } from "./externals/external-error.ts";
export type { Cell } from "./fields/cell.ts";
export type { CollectionKind, Given } from "./fields/field.ts";
export { field } from "./fields/field-types.ts";
export { asGrid, writeGrid } from "./fields/grid-data.ts";
export { checkGridTotals } from "./fields/grid-totals.ts";
export { Shape } from "./fields/shape.ts";
export { BASELINE, checkWeights } from "./game/bot.ts";
export { completeConfig, givenNamesOf } from "./game/config.ts";
export { expectSavable, whyUnsavable } from "./game/external.ts";
export { expectGame, isGame } from "./game/game.ts";
export { checkLevel } from "./game/levels.ts";
export type { CheckedAction } from "./kernel/action.ts";
export { AXIS_STEPS, checkAction, POINTER_STEPS } from "./kernel/check-action.ts";
export { GAME_CLOCK } from "./kernel/clock.ts";
export { HASH_VERSION } from "./kernel/hash.ts";
export type { FieldGroup, FieldHolder } from "./kernel/part.ts";
export { createRng, MAX_SEED } from "./kernel/rng.ts";
export { running } from "./kernel/running.ts";
export type { StateImage } from "./kernel/state.ts";
export { hashText, low32, toHex } from "./math/xxh64.ts";
export { checkStart, restartSimulation, restoreSim, startSimulation } from "./sim/create-sim.ts";
export { disposingAfter, disposingOnFailure } from "./sim/disposing.ts";
export { checkPose, type Pose } from "./sim/poses.ts";
export { readOnly } from "./sim/read-only.ts";
export { readAction, readAnyVersion, readSnapshot } from "./sim/read-snapshot.ts";
export { internalsOf, Simulation } from "./sim/simulation.ts";
export type { Observer, Probe, SimReader, StateReader } from "./sim/tool-api.ts";
export { checkSnapshot } from "./snapshot/check-snapshot.ts";
export { compareSnapshots, diffSnapshots, type Moves } from "./snapshot/diff.ts";
export { migrate, runInputMigration } from "./snapshot/migrate.ts";
export { holdersOf, portableAction, SNAPSHOT_FORMAT, snapshotOf } from "./snapshot/snapshot.ts";
export type { Stored } from "./store/component.ts";
export { DerivedValues } from "./store/derived.ts";
export type { Term } from "./store/query.ts";
export { compileScene } from "./store/scene.ts";
export { derivedValuesOf } from "./store/world.ts";
export type { PerComponent } from "./store/world-api.ts";
export { cellAtPath } from "./watch/state-path.ts";
export type { Write } from "./watch/write-log.ts";
export { WriteWatch } from "./watch/write-watch.ts";

/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */

export { type Given, MAX_ENTITY } from "./fields/field.ts";
export { Shape } from "./fields/shape.ts";
export { BASELINE, type Bot, checkWeights } from "./game/bot.ts";
export { defineGame, expectGame, isGame, MAX_TICK_RATE } from "./game/game.ts";
export { checkLevel } from "./game/levels.ts";
export type { CheckedAction } from "./kernel/action.ts";
export { CellWriter } from "./kernel/cell-writer.ts";
export {
  AXIS_STEPS,
  checkAction,
  declarationOf,
  MAX_PLAYER,
  MAX_POINTER,
  POINTER_STEPS,
} from "./kernel/check-action.ts";
export { GAME_CLOCK } from "./kernel/clock.ts";
export { HASH_VERSION, hashState } from "./kernel/hash.ts";
export { JOURNAL_CAPACITY } from "./kernel/journal.ts";
export { checkOutcome } from "./kernel/outcome.ts";
export { createRng, MAX_SEED } from "./kernel/rng.ts";
export type { Probe } from "./kernel/run-systems.ts";
export { flattenStages } from "./kernel/schedule.ts";
export { State, type StateImage } from "./kernel/state.ts";
export { createSim, restoreSim, startSimulation } from "./sim/create-sim.ts";
export type { AnySurface } from "./sim/debug-surface.ts";
export { createFrameDriver } from "./sim/frame-driver.ts";
export { findBrokenInvariant, findNaN } from "./sim/health.ts";
export { checkPose, type Pose } from "./sim/poses.ts";
export { internalsOf, type Observer, Simulation } from "./sim/simulation.ts";
export { diffSnapshots } from "./snapshot/diff.ts";
export { readAction, readAnyVersion, readSnapshot } from "./snapshot/read-snapshot.ts";
export {
  type FieldValues,
  portableAction,
  SNAPSHOT_FORMAT,
  SNAPSHOT_VERSION,
  takeSnapshot,
} from "./snapshot/snapshot.ts";
export type { Stored } from "./store/component.ts";
export type { Term } from "./store/query.ts";
export { compileScene, scene } from "./store/scene.ts";
export { Store } from "./store/store.ts";
export { Table } from "./store/table.ts";
export { isView, valuesOf } from "./store/view.ts";
export type { PerComponent } from "./store/world-api.ts";
export {
  expectArray,
  expectFunction,
  expectInteger,
  expectObject,
  expectText,
  isPlainObject,
  named,
  refuse,
  refuseName,
  show,
} from "./values/expect.ts";
export { attempt, attemptAs, fail, messageOf, raise, TicktapeError, unwrap } from "./values/failure.ts";
export { freezeJson, MAX_JSON_DEPTH, pathTo } from "./values/json-value.ts";
export { expectWithin, MAX_DRAWS, MAX_FILE_ENTITIES, MAX_TICK } from "./values/limits.ts";
export { compareText } from "./values/order.ts";
export { fromPortable, toPortable } from "./values/portable.ts";
export { shortenPair } from "./values/shorten-pair.ts";
export { hashText, low32, toHex } from "./values/xxh64.ts";

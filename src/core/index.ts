export {
  type ErrorCode,
  type Frozen,
  type Json,
  type JsonObject,
  type Result,
  type Scalar,
  TicktapeError,
  valuesOf,
} from "../values/internal.ts";
export type { Adapter, External } from "./externals/external-part.ts";
export type {
  FieldMap,
  Grid,
  GridMark,
  List,
  ReadonlyFieldMap,
  ReadonlyGrid,
  ReadonlyList,
} from "./fields/collection-api.ts";
export type { Entity, Field, Fields, ReadonlyViews, Values, Views } from "./fields/field.ts";
export { field } from "./fields/field-types.ts";
export type { GridData } from "./fields/grid-data.ts";
export { gridRows } from "./fields/grid-data.ts";
export type { Animation } from "./game/animation.ts";
export { animation } from "./game/animation.ts";
export type { BotDefinition, Evaluation, Weights } from "./game/bot.ts";
export type { Diagnostic, Poses, Readings } from "./game/debug.ts";
export type { EveryOptions } from "./game/every.ts";
export { every } from "./game/every.ts";
export { external } from "./game/external.ts";
export type { Game, GameDefinition } from "./game/game.ts";
export { defineGame } from "./game/game.ts";
export type { Context, Invariant, ReadContext, System } from "./game/system.ts";
export type { Action, ActionDeclaration, Axis, Button, Intent, Pointer } from "./kernel/action.ts";
export { action } from "./kernel/action.ts";
export type { Clock, ClockDeclaration, ReadonlyClock, ReadonlyTime, Time } from "./kernel/clock.ts";
export { clock } from "./kernel/clock.ts";
export type { Input, Point } from "./kernel/input.ts";
export type { EventFilter, GameEvent } from "./kernel/journal.ts";
export type { Outcome } from "./kernel/outcome.ts";
export type { Rng } from "./kernel/rng.ts";
export { createRng } from "./kernel/rng.ts";
export { math } from "./math/math.ts";
export { createSim, restoreSim } from "./sim/create-sim.ts";
export type { Frame, FrameDriver, FrameDriverOptions, ManualClock } from "./sim/frame-driver.ts";
export { createFrameDriver, createManualClock } from "./sim/frame-driver.ts";
export type { ActionOf, Checkpoint, ReadonlySim, Sim, SimOptions } from "./sim/sim-api.ts";
export type { Difference } from "./snapshot/diff.ts";
export { diffSnapshots } from "./snapshot/diff.ts";
export type { InputData, Migration, SaveData } from "./snapshot/migrate.ts";
export type { Snapshot } from "./snapshot/snapshot.ts";
export type { AnyComponent, Component, ComponentValue, Filter, Resource } from "./store/component.ts";
export { component, having, resource, without } from "./store/component.ts";
export type { Derived } from "./store/derived.ts";
export { derived } from "./store/derived.ts";
export type { Scene, SceneData } from "./store/scene.ts";
export { scene } from "./store/scene.ts";
export type { EntitySnapshot } from "./store/store-snapshot.ts";
export type { Columns, ReadonlyWorld, World } from "./store/world-api.ts";

/** What happened in one tick: its input, its events, and each field that changed, by the system that changed it. */
import type { Difference, GameEvent, Snapshot } from "../../core/index.ts";
import { compareSnapshots, type Moves } from "../../core/internal.ts";
import type { TimedAction } from "../file/replay.ts";
import { PRE_ADVANCE, SystemWatch } from "../playback/system-watch.ts";
import type { Cursor } from "./cursor.ts";

export interface SystemChanges {
  /** `pre_advance` stands for the engine, which applies input and moves the clocks. */
  readonly system: string;
  /** `expected` is the value before the system, and `actual` the value after. */
  readonly differences: readonly Difference[];
  readonly moves: Moves;
}

export interface Explanation {
  readonly tick: number;
  /** The state after the tick. */
  readonly snapshot: Snapshot;
  /** In the order that they ran, without those that changed nothing. */
  readonly systems: readonly SystemChanges[];
  readonly inputs: readonly TimedAction[];
  readonly events: readonly GameEvent[];
}

/** Moves `cursor` to `tick`. The first tick is the state that the replay begins with, and has no changes. */
export function explainTick(cursor: Cursor, tick: number): Explanation {
  const { sim, timeline } = cursor;
  cursor.seek(tick - 1);
  const systems: SystemChanges[] = [];
  let snapshot = sim.reader.snapshot();
  const watch = new SystemWatch(({ system, order }, state) => {
    if (order === 0) return;
    const before = snapshot;
    snapshot = state.snapshot();
    const { differences, moves } = compareSnapshots({ ...before, tick: snapshot.tick }, snapshot);
    if (differences.length > 0) systems.push({ system, differences, moves });
  });
  const note = (system: string): void => watch.leave(system, sim.reader);
  note("the tick before");

  sim.drainEvents();
  if (cursor.tick < tick) {
    // Poses come before the engine begins the tick, so its changes can precede any system.
    const detach = sim.attach({ enter: () => note(PRE_ADVANCE), leave: note });
    cursor.step();
    detach();
    // A system that throws never leaves.
    if (sim.crash) note(sim.crash.system as string);
  }
  const inputs = timeline.replay.actions.filter((action) => Math.min(action.tick + 1, timeline.lastTick) === tick);
  return { tick: cursor.tick, snapshot, systems, inputs, events: sim.drainEvents() };
}

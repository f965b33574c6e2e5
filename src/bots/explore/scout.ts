/** Plays on from a kept state, looks at the state several times a second, and notes how each feature behaves. */
import type { Simulation } from "../../core/internal.ts";
import {
  type Goal,
  giveAction,
  Playback,
  type PlaybackFault,
  type Reached,
  reachedAfter,
  upTo,
} from "../../replay/internal.ts";
import type { Reading } from "./features.ts";
import type { Style } from "./moves.ts";
import type { Search } from "./search.ts";
import type { Given, Stop } from "./trail.ts";

const MAX_RUN_SECONDS = 3600;

/** A state, as the search saw it. `stop` makes the means to return to it, which most states never need. */
export interface Sighting {
  readonly reading: Reading;
  /** The look before. */
  readonly before: Reading;
  readonly tick: number;
  readonly world: number;
  readonly stage: number;
  /** Call it before the run goes on. */
  stop(): Stop;
}

export interface Listener {
  readonly goals: readonly Goal[];
  /** Whether all of those hold. */
  readonly goal: Goal;
  /** After each tick in which a run reached something more. */
  reached(reached: Reached): void;
  failed(fault: PlaybackFault, stop: () => Stop, before?: Reading): void;
  /** Asked at each look. */
  mustStop(): boolean;
}

export interface Outing {
  readonly ticksPerLook: number;
  readonly style?: Style;
  readonly lastTick?: number;
  /** Whether a fault is what the outing is after. */
  readonly seeks?: (fault: PlaybackFault) => boolean;
  /** The input of one tick. It is given the reading if the state has just been looked at. */
  inputAt(sim: Simulation, reading?: Reading): readonly Given["action"][];
  /** Sees each look but the first. Returns whether to go on. */
  look(sighting: Sighting): boolean;
}

/** `sim` is at `from`. Gives the state in which the goal was met, if it was. */
export function scout(search: Search, sim: Simulation, from: Stop, outing: Outing): Stop | undefined {
  const { game, trail, features, listener } = search;
  const { style, ticksPerLook, lastTick = from.start.checked.firstTick + MAX_RUN_SECONDS * game.tickRate } = outing;
  const { start } = from;
  let [last, { reached }] = [from, from];
  let given: Given[] = [];
  let reading = features.read(sim, reached);
  const isLook = (): boolean => (sim.tick - from.tick) % ticksPerLook === 0 || sim.tick === lastTick;
  const stage = (): number => reached.levels.length + listener.goals.filter((goal) => goal(reached, sim)).length;
  function stop(tick = sim.tick): Stop {
    if (last.tick !== tick || given.length > 0)
      [last, given] = [{ start, parent: last, given, tick, level: sim.level, reached, stage: stage(), style }, []];
    return last;
  }
  function feed(): void {
    const { tick } = sim;
    for (const action of sim.outcome ? [] : outing.inputAt(sim, isLook() ? reading : undefined)) {
      if ("args" in action) given.push({ tick, action });
      if (!sim.outcome) giveAction(sim, action);
    }
    // Only these change anything.
    for (const action of sim.controls.pending) given.push({ tick, action });
  }
  const inputs = { ...upTo(start.checked, Number.POSITIVE_INFINITY), feed };
  const run = new Playback(inputs, { sim, health: "quick" });
  for (; run.faults.length === 0; trail.ticks++) {
    if (listener.goal(reached, sim)) return stop();
    if (sim.outcome) {
      if (sim.outcome.result !== "win") features.noteLoss(reading, features.read(sim, reached));
      return undefined;
    }
    if (sim.tick > from.tick && isLook()) {
      const before = reading;
      reading = features.read(sim, reached);
      features.noteChanges(before, reading);
      const sighting = { reading, before, tick: sim.tick, world: start.world, stage: stage(), stop };
      if (!outing.look(sighting) || listener.mustStop()) return undefined;
    }
    if (sim.tick >= lastTick) return undefined;
    run.step();
    const before = reached;
    reached = reachedAfter(before, sim);
    if (reached !== before && !run.error) listener.reached(reached);
  }
  const [fault] = run.faults;
  listener.failed(fault, () => stop(fault.tick), reading);
  return outing.seeks?.(fault) ? stop(fault.tick) : undefined;
}

/** What a run has done so far, as far as a goal can ask. */
import type { Outcome, ReadonlySim } from "../../core/index.ts";
import type { SimReader } from "../../core/internal.ts";

export interface Reached {
  readonly outcome: Outcome | null;
  /** In the order first entered. */
  readonly levels: readonly string[];
  /** How many there have been of each type. */
  readonly events: ReadonlyMap<string, number>;
}

/** Asked after every tick. */
export type Goal = (reached: Reached, sim: ReadonlySim) => boolean;

export const NOTHING_REACHED: Reached = { outcome: null, levels: [], events: new Map() };

/** Takes the sim's events. It is the same object if nothing is new. */
export function reachedAfter(before: Reached, sim: SimReader): Reached {
  const { level, outcome } = sim;
  const emitted = sim.drainEvents();
  const isNewLevel = level !== null && !before.levels.includes(level);
  if (emitted.length === 0 && !isNewLevel && outcome === before.outcome) return before;
  const events = new Map(before.events);
  for (const { type } of emitted) events.set(type, (events.get(type) ?? 0) + 1);
  return { outcome, levels: isNewLevel ? [...before.levels, level] : before.levels, events };
}

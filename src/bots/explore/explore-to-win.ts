/** The built-in policy `explore`. */
import type { Game } from "../../core/index.ts";
import type { Goal } from "../../replay/internal.ts";
import type { PolicySettings } from "../policies/built-in.ts";
import { type Exploration, type ExploreStart, explore, WIN } from "./explore.ts";

export interface ExploreLimits {
  /** All must hold at once. Default: a win. */
  readonly goals?: readonly Goal[];
  /** A win after this tick does not count. */
  readonly lastTick?: number;
  /** It ends only the search. Tidying has a budget of ticks, so a win that is found in time is always the same run. */
  isSpent(ticks: number): boolean;
}

/** It takes a start and not a sim, since a game may allow only one instance. */
export function exploreToWin(
  game: Game,
  start: ExploreStart,
  { agentSeed }: PolicySettings,
  { goals = [WIN], lastTick = Number.POSITIVE_INFINITY, isSpent }: ExploreLimits,
): Exploration {
  function inTime(goal: Goal): Goal {
    return (reached, sim) => goal(reached, sim) && sim.tick <= lastTick;
  }
  return explore(game, {
    starts: [start],
    seed: agentSeed,
    goal: goals.map(inTime),
    ticks: Number.MAX_SAFE_INTEGER,
    mustStop: (ticks, hasFound) => !hasFound && isSpent(ticks),
  });
}

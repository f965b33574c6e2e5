/** The built-in policy `explore`. */
import type { Game } from "../../core/index.ts";
import type { PolicySettings } from "../policies/built-in.ts";
import { type Exploration, type ExploreStart, explore, WIN } from "./explore.ts";

export interface ExploreLimits {
  /** A win after this tick does not count. */
  readonly lastTick?: number;
  /** It ends only the search. Tidying has a budget of ticks, so a win that is found in time is always the same run. */
  isOutOfTime(): boolean;
}

/** It takes a start and not a sim, since a game may allow only one instance. */
export function exploreToWin(
  game: Game,
  start: ExploreStart,
  { agentSeed }: PolicySettings,
  { lastTick = Number.POSITIVE_INFINITY, isOutOfTime }: ExploreLimits,
): Exploration {
  return explore(game, {
    starts: [start],
    seed: agentSeed,
    goal: (reached, context) => WIN(reached, context) && context.time.tick <= lastTick,
    ticks: Number.MAX_SAFE_INTEGER,
    mustStop: (_, hasFound) => !hasFound && isOutOfTime(),
  });
}

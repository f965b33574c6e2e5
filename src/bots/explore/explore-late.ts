/** Finds a run that meets its goals again, and leaves the old one as late as it can. */
import type { Game } from "../../core/index.ts";
import type { ReplayInputs } from "../../replay/index.ts";
import { firstTickOf, type Goal, lastTickOf } from "../../replay/internal.ts";
import { type Exploration, explore } from "./explore.ts";

/** Each attempt may leave the run this many times further from its end than the last. */
const STEP_BACK = 4;
/** An attempt may play this many ticks for each that it has to replace: in a first round, and in a second. */
const EFFORTS = [50, 400];
/** An attempt is taken to replace at least this many ticks, as the way to the goal may have grown. */
const LEAST_TO_REPLACE = 600;

export interface LateOptions {
  readonly goals: readonly Goal[];
  /** Where the run ended before the game changed, which tells how much may be left to play. */
  readonly oldEndTick: number;
  readonly seed?: number;
  /** How much of its time is spent, from 0 to 1. */
  spent(): number;
}

/** The last attempt may leave the run anywhere, and gets at least half of the time. */
export function exploreLate(game: Game, replay: ReplayInputs, options: LateOptions): Exploration {
  const { goals: goal, oldEndTick, spent, seed } = options;
  const [first, last] = [firstTickOf(replay), lastTickOf(replay)];
  const attempt = (from: number, ticks: number, share: number): Exploration =>
    explore(game, {
      starts: [{ replay, from }],
      goal,
      ticks,
      seed,
      mustStop: (_, hasFound) => !hasFound && spent() >= share,
    });
  for (const effort of EFFORTS) {
    for (let back = game.tickRate; last - back > first && spent() < 0.5; back *= STEP_BACK) {
      const toReplace = Math.max(oldEndTick - (last - back), back, LEAST_TO_REPLACE);
      const explored = attempt(last - back, replay.length + effort * toReplace, 0.5);
      if (explored.found) return explored;
    }
  }
  return attempt(first, Number.MAX_SAFE_INTEGER, 1);
}

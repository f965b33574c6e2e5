/** What the searches of one game have reached together, and what they have not. */
import type { Outcome } from "../../src/core/index.ts";
import { addCounts, type Counts } from "../host/coverage/plan.ts";
import { type Coverage, coverageOf } from "../host/coverage/report.ts";
import { outcomeWords, shownPath } from "../host/terminal/words.ts";
import type { Search, Target } from "./search-games.ts";
import type { Unused } from "./search-task.ts";

export interface Reach {
  readonly game: string;
  readonly searches: number;
  /** How many of them never got past their starts, or were lost with their process. */
  readonly idle: number;
  readonly ticks: number;
  /** How many it started from, and those that no longer fit. */
  readonly fixtures: number;
  readonly unfit: readonly Unused[];
  /** Every level is started in. These are the ones that play led to from another, and the rest but the first. */
  readonly levels: { readonly entered: readonly string[]; readonly neverEntered: readonly string[] };
  /** `never` has those that a fixture has on record. */
  readonly events: { readonly reached: readonly string[]; readonly never: readonly string[] };
  readonly outcomes: readonly Outcome[];
  /** Absent if nothing could be counted. */
  readonly code?: Coverage;
  readonly uncounted: readonly Unused[];
}

export function reachOf(target: Target, ofAllGames: readonly Search[]): Reach {
  const { game, fixtures, plan, uncounted } = target;
  const searches = ofAllGames.filter((search) => search.target === target);
  const all = searches.flatMap(({ searched }) => searched ?? []);
  const entered = new Set(all.flatMap((searched) => searched.entered));
  const events = new Set(all.flatMap(({ reached }) => [...reached.events.keys()]));
  const recorded = new Set(fixtures.flatMap(({ replay }) => Object.keys(replay?.summary?.events ?? {})));
  const outcomes = new Map(all.flatMap(({ reached }) => reached.outcomes.map((one) => [outcomeWords(one), one])));
  const counted = all.flatMap(({ counts }) => (counts ? [counts] : []));
  const counts: Counts = {};
  for (const more of counted) addCounts(counts, more);
  const { unfit = [] } = all.at(0) ?? {};
  const reasons = new Map([
    ...all.flatMap(({ unplanned }) => unplanned.map((path) => [shownPath(path), "no import names it"] as const)),
    ...searches.flatMap(({ whyUncounted }) => (whyUncounted ? [[shownPath(game.module), whyUncounted] as const] : [])),
    ...uncounted.map(({ file, reason }) => [file, reason] as const),
  ]);
  return {
    game: game.id,
    searches: searches.length,
    idle: searches.length - all.filter(({ hasTried }) => hasTried).length,
    ticks: all.reduce((sum, { ticks }) => sum + ticks, 0),
    fixtures: fixtures.length - unfit.length,
    unfit,
    levels: {
      entered: game.levels.filter((level) => entered.has(level)),
      neverEntered: game.levels.slice(1).filter((level) => !entered.has(level)),
    },
    events: { reached: [...events].sort(), never: [...recorded].filter((type) => !events.has(type)).sort() },
    outcomes: [...outcomes.keys()].sort().map((words) => outcomes.get(words) as Outcome),
    code: counted.length > 0 && Object.keys(plan).length > 0 ? coverageOf(plan, counts, []) : undefined,
    uncounted: [...reasons].map(([file, reason]) => ({ file, reason })),
  };
}

/** Shares time or work among searches. Counted work is shared without regard to the jobs, so that its result repeats. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Stop } from "../../src/replay/internal.ts";
import { attempt, messageOf, unlessThrows } from "../../src/values/internal.ts";
import { planCoverage } from "../host/coverage/instrument.ts";
import type { Plan } from "../host/coverage/plan.ts";
import { findReplays } from "../host/files/find-replays.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { makeScratchFolder } from "../host/files/scratch-folder.ts";
import type { ListedGame } from "../host/project/games.ts";
import type { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { FindOptions } from "./find-failures.ts";
import searchTask, { type Fixture, type Searched, type SearchRequest, type Unused } from "./search-task.ts";

/** With `--runs`, the search plays this many times the ticks of the random runs, taken to be of the usual length. */
const SEARCH_TO_RANDOM = 4;
const USUAL_RUN_TICKS = 2500;
/** More counted work than this is split into searches with seeds of their own, which jobs can share. */
const MAX_SEARCH_TICKS = 4_000_000;
const MAX_SEARCHES = 64;

export interface Target {
  readonly game: ListedGame;
  readonly fixtures: readonly Fixture[];
  readonly plan: Plan;
  /** The files whose branches cannot be counted. */
  readonly uncounted: readonly Unused[];
}

export interface Search {
  readonly target: Target;
  /** Absent if its process was lost, and a second search did not get as far. */
  readonly searched?: Searched;
  readonly stop?: Stop;
  /** Why it ran with no counters. */
  readonly whyUncounted?: string;
}

export interface SearchOptions extends FindOptions {
  /** The deadline once anything has failed. */
  readonly afterFailure: number;
  readonly hasFailed: boolean;
}

/** A page is not searched. With `isChosen`, the user has left other games out, and their fixtures with them. */
export function targetsOf(
  games: readonly ListedGame[],
  folder: string,
  isChosen: boolean,
): { targets: Target[]; unread: Unused[] } {
  const fixtures = new Map(games.map(({ id }): [string, Fixture[]] => [id, []]));
  const unread: Unused[] = [];
  // It fails only if there are none.
  for (const file of unlessThrows(() => findReplays([], folder)) ?? []) {
    const read = attempt(() => readFixture(file));
    if (!read.ok) {
      unread.push({ file, reason: messageOf(read.error) });
      continue;
    }
    const { id } = (read.value.replay ?? read.value.save).game;
    fixtures.get(id)?.push({ ...read.value, file });
    if (!fixtures.has(id) && !isChosen) unread.push({ file, reason: `no game has the id ${JSON.stringify(id)}` });
  }
  const targets = games
    .filter(({ module }) => !isPage(module))
    .map((game) => {
      const { plan, failures } = planCoverage([game]);
      const uncounted = [...failures].map(([path, reason]) => ({ file: shownPath(path), reason }));
      return { game, fixtures: fixtures.get(game.id) ?? [], plan, uncounted };
    });
  return { targets, unread };
}

export async function searchGames(targets: readonly Target[], options: SearchOptions): Promise<Search[]> {
  const { seed, jobs, deadline, afterFailure } = options;
  using scratch = makeScratchFolder();
  const failureFlag = join(scratch.path, "failed");
  if (options.hasFailed) writeFileSync(failureFlag, "");
  const shares = sharesOf(targets, options);
  const start = Date.now();
  return await pLimit(jobs).map(shares, ({ target, round, ticks }, index) => {
    const part = (Math.floor(index / jobs) + 1) / Math.ceil(shares.length / jobs);
    const [last, sooner] = [deadline, afterFailure].map((end) => start + (end - start) * part);
    const deadlines = { last, afterFailure: sooner, failureFlag };
    const { fixtures, plan } = target;
    return search(options.runner, target, { seed, round, ticks, fixtures, plan, deadlines });
  });
}

function sharesOf(
  targets: readonly Target[],
  { runs, ticks = USUAL_RUN_TICKS, jobs }: FindOptions,
): { target: Target; round: number; ticks: number }[] {
  if (runs === undefined)
    return Array.from({ length: Math.ceil(targets.length / jobs) * jobs }, (_, index) => ({
      target: targets[index % targets.length],
      round: Math.floor(index / targets.length),
      ticks: Number.MAX_SAFE_INTEGER,
    }));
  return targets.flatMap((target) => {
    const all = SEARCH_TO_RANDOM * runs * ticks * Math.max(target.game.levels.length, 1);
    const length = Math.min(Math.ceil(all / MAX_SEARCH_TICKS), MAX_SEARCHES);
    return Array.from({ length }, (_, round) => ({ target, round, ticks: Math.ceil(all / length) }));
  });
}

async function search(runner: Runner, target: Target, request: SearchRequest): Promise<Search> {
  const { value, stop } = await runner.call(searchTask, target.game, request);
  if (typeof value === "object") return { target, searched: value };
  if (request.plan && stop?.item === undefined) {
    const plain = await search(runner, target, { ...request, plan: undefined });
    return { ...plain, whyUncounted: value ?? `the game ${stop?.reason}` };
  }
  writeFileSync(request.deadlines.failureFlag, "");
  const { item, ...place } = stop as Stop;
  const again = place.system ? await runner.call(searchTask, target.game, { ...request, stopAt: item }) : undefined;
  return { target, stop: place, searched: typeof again?.value === "object" ? again.value : undefined };
}

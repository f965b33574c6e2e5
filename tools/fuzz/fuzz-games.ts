/** Looks for failures with random runs and then with searches, and shrinks and writes each, within one allowance of time. */

import pLimit from "p-limit";
import type { ReplayInputs } from "../../src/replay/index.ts";
import type { Fault } from "../../src/replay/internal.ts";
import { checkOutputFolder } from "../host/files/write.ts";
import type { ListedGame } from "../host/project/games.ts";
import type { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import { keepIn } from "../host/shrink/keep.ts";
import { type FailureResult, failureResultOf } from "../host/shrink/result.ts";
import { shrinkAndConfirm } from "../host/shrink/shrink-and-confirm.ts";
import type { ShrinkRequest } from "../host/shrink/shrink-task.ts";
import { signatureOf } from "../host/shrink/signature.ts";
import {
  type Coverage,
  type FindOptions,
  type FoundFailure,
  findFailures,
  shortestFirst,
  shortestOfEach,
  stopTask,
} from "./find-failures.ts";
import { type Reach, reachOf } from "./reach.ts";
import { type Search, searchGames, targetsOf } from "./search-games.ts";
import { STOP_MARK, type Unused } from "./search-task.ts";

const RANDOM_SHARE = 0.1;
/** The share of the time after which the search ends, once anything has failed. */
const SEARCH_END = 0.75;
/** What a search that finds nothing leaves for its reply and the report. */
const REPORT_MS = 600;
/** What shrinking leaves for the processes that confirm a failure and find its lines. */
const CONFIRM_MS = 1500;
/** A page has only random runs. They take this share of the time once anything has failed, as each trial is a play. */
const PAGE_END_AFTER_FAILURE = 0.25;
const PAGE_CONFIRM_MS = 4000;
const PAGE_SHRINK_TICKS = 5000;
/** For each failure, if there is no limit of time. */
const SHRINK_TICKS = 500_000;
/** Each takes a few processes to shrink and confirm, however little time is left. */
const MAX_WRITTEN = 16;

export interface FuzzOptions extends Omit<FindOptions, "deadline"> {
  readonly seconds?: number;
  readonly out: string;
  readonly fixtures: string;
  /** Set if the user chose one. */
  readonly game?: string;
}

export interface FuzzResult {
  readonly seed: number;
  /** Of the random runs. */
  readonly coverage: readonly Coverage[];
  readonly games: readonly Reach[];
  /** The ids of the games that are pages, and so had no search. Absent if there are none. */
  readonly pages?: readonly string[];
  /** The fixtures that are of no game, or cannot be read. */
  readonly unread: readonly Unused[];
  readonly results: readonly FailureResult[];
}

/** A result that still lacks its file. */
interface UnwrittenFailure {
  readonly result: FailureResult;
  readonly text?: string;
}

export async function fuzzGames(
  games: readonly ListedGame[],
  options: FuzzOptions,
): Promise<{ result: FuzzResult; searches: Search[] }> {
  const { seed, seconds = Number.POSITIVE_INFINITY, jobs, out } = options;
  checkOutputFolder(out);
  const start = performance.timeOrigin;
  const after = (share: number): number => Math.min(start + seconds * 1000 * share, Number.MAX_SAFE_INTEGER);
  const { targets, unread } = targetsOf(games, options.fixtures, options.game !== undefined);
  const randomEnd = Date.now() + (after(RANDOM_SHARE) - start);
  const pages = games.filter(({ module }) => isPage(module));
  async function searchAdapted(): Promise<Awaited<ReturnType<typeof findFailures>> & { searches: Search[] }> {
    const adapted = targets.map(({ game }) => game);
    const random = await findFailures(adapted, { ...options, deadline: randomEnd });
    const limits = { deadline: after(1) - REPORT_MS, afterFailure: after(SEARCH_END) };
    return {
      ...random,
      searches: await searchGames(targets, { ...options, ...limits, hasFailed: random.failures.length > 0 }),
    };
  }
  const [{ searches, ...ofAdapted }, ofPages] = await Promise.all([
    searchAdapted(),
    findFailures(pages, { ...options, deadline: after(SEARCH_END), afterFailure: after(PAGE_END_AFTER_FAILURE) }),
  ]);
  const coverage = [...ofAdapted.coverage, ...ofPages.coverage];
  const ofRandom = [...ofAdapted.failures, ...ofPages.failures];
  const known = new Set(ofRandom.map(lineOf));
  const ofSearch = shortestOfEach(searches.flatMap(failuresOf)).filter((found) => !known.has(lineOf(found)));
  const failures = [...ofRandom, ...ofSearch].sort(shortestFirst);
  const unwritten = await pLimit(jobs).map(failures, (found, index): Promise<UnwrittenFailure> | UnwrittenFailure => {
    if (index >= MAX_WRITTEN) return { result: asFound(found, "not-tried") };
    const turnsLeft = Math.ceil((Math.min(failures.length, MAX_WRITTEN) - index) / jobs);
    const [confirmMs, ticks] = isPage(found.module) ? [PAGE_CONFIRM_MS, PAGE_SHRINK_TICKS] : [CONFIRM_MS, SHRINK_TICKS];
    const deadline = Date.now() + (after(1) - confirmMs - Date.now()) / turnsLeft;
    return shrinkFound(found, { deadline, ticks: options.seconds ? undefined : ticks }, options.runner);
  });
  // Only now, and in order, so that two failures with one name get the same numbers every time.
  const results = unwritten.map(({ result, text }) => ({
    ...result,
    file: text && keepIn(out, result.game, result, text),
  }));
  const reached = targets.map((target) => reachOf(target, searches));
  const ids = pages.length > 0 ? pages.map(({ id }) => id) : undefined;
  return { result: { seed, coverage, games: reached, pages: ids, unread, results }, searches };
}

/** A failure's signature without its columns, which the search's counters move. */
function lineOf({ game, fault }: FoundFailure): string {
  return JSON.stringify([game, signatureOf(fault).replace(/(:\d+):\d+"/g, '$1"')]);
}

function failuresOf({ target, searched, stop }: Search, order: number): FoundFailure[] {
  const { id: game, module } = target.game;
  function found(fault: Fault, inputs?: ReplayInputs): FoundFailure {
    return { order, game, module, fault, inputs };
  }
  const all = searched?.failures ?? [];
  const marked = all.find(({ fault }) => fault.kind === "crash" && fault.message === STOP_MARK);
  const faults = all.filter((run) => run !== marked).map(({ fault, inputs }) => found(fault, inputs));
  if (!stop) return faults;
  const isSamePlace = marked?.fault.tick === stop.tick && marked?.fault.system === stop.system;
  return [...faults, found({ kind: "stopped", ...stop }, isSamePlace ? marked?.inputs : undefined)];
}

async function shrinkFound(
  found: FoundFailure,
  limits: Omit<ShrinkRequest, "inputs">,
  runner: Runner,
): Promise<UnwrittenFailure> {
  const { module, run, fault, inputs } = found;
  if (inputs && fault.kind !== "stopped") {
    const { value } = await shrinkAndConfirm(runner, { module }, { inputs, ...limits });
    if (!value) return { result: asFound(found, "unrepeatable") };
    return { result: failureResultOf(inputs, value, undefined), text: value.text };
  }
  const result = asFound(found, "not-tried");
  if (fault.kind !== "stopped" || !fault.tick || !fault.system || !(run || inputs)) return { result };
  const crash = { tick: fault.tick, system: fault.system, message: `the game ${fault.reason}` };
  return { result, text: (await runner.call(stopTask, { module }, { run, inputs, crash })).value };
}

function asFound({ game, run, inputs, fault }: FoundFailure, shrinking: FailureResult["shrinking"]): FailureResult {
  const start = run ?? inputs;
  return { ...fault, game, level: start?.level ?? null, seed: start?.seed, shrinking };
}

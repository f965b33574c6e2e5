/** Hunts for failures, then shrinks and writes each, within one allowance of time. */

import pLimit from "p-limit";
import { checkOutputFolder } from "../host/files/write.ts";
import { inFreshProcess, type ProcessOptions } from "../host/processes/game-process.ts";
import type { ListedGame } from "../host/project/games.ts";
import { keepIn } from "../shrink/keep.ts";
import { reduce } from "../shrink/reduce.ts";
import { type FailureResult, resultOf } from "../shrink/result.ts";
import { type Catch, type Coverage, type HuntOptions, hunt } from "./hunt.ts";
import stopTask from "./stop-task.ts";

const HUNTING_SHARE = 0.6;
/** For each failure, when the whole has no limit. */
export const SHRINK_SECONDS = 20;
/** Each takes a few processes to shrink and confirm, however little time is left. */
const MAX_WRITTEN = 16;

export interface FuzzOptions extends Omit<HuntOptions, "deadline"> {
  readonly seconds?: number;
  readonly out: string;
}

export interface FuzzResult {
  readonly seed: number;
  readonly coverage: readonly Coverage[];
  readonly results: readonly FailureResult[];
}

/** A result that still lacks its file. */
interface Draft {
  readonly result: FailureResult;
  readonly text?: string;
}

export async function fuzzGames(games: readonly ListedGame[], options: FuzzOptions): Promise<FuzzResult> {
  const { seed, seconds = Number.POSITIVE_INFINITY, jobs, out } = options;
  checkOutputFolder(out);
  const start = Date.now();
  const after = (share: number): number => Math.min(start + seconds * 1000 * share, Number.MAX_SAFE_INTEGER);
  const { coverage, catches } = await hunt(games, { ...options, deadline: after(HUNTING_SHARE) });
  const drafts = await pLimit(jobs).map(catches, (found, index): Promise<Draft> | Draft => {
    if (index >= MAX_WRITTEN) return { result: asFound(found, "not-tried") };
    const turnsLeft = Math.ceil((Math.min(catches.length, MAX_WRITTEN) - index) / jobs);
    const allowed = options.seconds === undefined ? SHRINK_SECONDS * 1000 : (after(1) - Date.now()) / turnsLeft;
    return draftOf(found, Date.now() + allowed, options);
  });
  // Only now, and in order, so that two failures with one name get the same numbers every time.
  const results = drafts.map(({ result, text }) => ({
    ...result,
    file: text && keepIn(out, result.game, result, text),
  }));
  return { seed, coverage, results };
}

async function draftOf(found: Catch, deadline: number, options: ProcessOptions): Promise<Draft> {
  const { module, run, fault, inputs } = found;
  if (inputs) {
    const { value } = await reduce({ module, inputs, deadline }, options);
    if (!value) return { result: asFound(found, "unrepeatable") };
    return { result: resultOf(inputs, value, undefined), text: value.text };
  }
  const result = asFound(found, "not-tried");
  if (fault.kind !== "stopped" || !fault.tick || !fault.system) return { result };
  const crash = { tick: fault.tick, system: fault.system, message: `the game ${fault.reason}` };
  return { result, text: (await inFreshProcess(stopTask, { module, run, crash }, options)).value };
}

function asFound({ game, run, fault }: Catch, shrinking: FailureResult["shrinking"]): FailureResult {
  return { ...fault, game, level: run.level ?? null, seed: run.seed, shrinking };
}

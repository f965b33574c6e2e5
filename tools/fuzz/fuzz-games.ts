/** Looks for failures, then shrinks and writes each, within one allowance of time. */

import pLimit from "p-limit";
import { fuzzRun, type RandomRun } from "../../src/bots/internal.ts";
import { type Crash, encodeReplay } from "../../src/replay/index.ts";
import { rerunReplay } from "../../src/replay/internal.ts";
import { checkOutputFolder } from "../host/files/write.ts";
import { withBuild } from "../host/project/build.ts";
import type { ListedGame } from "../host/project/games.ts";
import type { Runner } from "../host/runner/runner.ts";
import { defineTask } from "../host/runner/task.ts";
import { keepIn } from "../host/shrink/keep.ts";
import { type FailureResult, failureResultOf } from "../host/shrink/result.ts";
import { SHRINK_SECONDS, shrinkAndConfirm } from "../host/shrink/shrink-and-confirm.ts";
import { type Coverage, type FindOptions, type FoundFailure, findFailures } from "./find-failures.ts";

const FINDING_SHARE = 0.6;
/** Each takes a few processes to shrink and confirm, however little time is left. */
const MAX_WRITTEN = 16;

export interface FuzzOptions extends Omit<FindOptions, "deadline"> {
  readonly seconds?: number;
  readonly out: string;
}

export interface FuzzResult {
  readonly seed: number;
  readonly coverage: readonly Coverage[];
  readonly results: readonly FailureResult[];
}

/** A result that still lacks its file. */
interface UnwrittenFailure {
  readonly result: FailureResult;
  readonly text?: string;
}

export async function fuzzGames(games: readonly ListedGame[], options: FuzzOptions): Promise<FuzzResult> {
  const { seed, seconds = Number.POSITIVE_INFINITY, jobs, out } = options;
  checkOutputFolder(out);
  const start = Date.now();
  const after = (share: number): number => Math.min(start + seconds * 1000 * share, Number.MAX_SAFE_INTEGER);
  const { coverage, failures } = await findFailures(games, { ...options, deadline: after(FINDING_SHARE) });
  const unwritten = await pLimit(jobs).map(failures, (found, index): Promise<UnwrittenFailure> | UnwrittenFailure => {
    if (index >= MAX_WRITTEN) return { result: asFound(found, "not-tried") };
    const turnsLeft = Math.ceil((Math.min(failures.length, MAX_WRITTEN) - index) / jobs);
    const allowed = options.seconds === undefined ? SHRINK_SECONDS * 1000 : (after(1) - Date.now()) / turnsLeft;
    return shrinkFound(found, Date.now() + allowed, options.runner);
  });
  // Only now, and in order, so that two failures with one name get the same numbers every time.
  const results = unwritten.map(({ result, text }) => ({
    ...result,
    file: text && keepIn(out, result.game, result, text),
  }));
  return { seed, coverage, results };
}

async function shrinkFound(found: FoundFailure, deadline: number, runner: Runner): Promise<UnwrittenFailure> {
  const { module, run, fault, inputs } = found;
  if (inputs) {
    const { value } = await shrinkAndConfirm(runner, { module }, { inputs, deadline });
    if (!value) return { result: asFound(found, "unrepeatable") };
    return { result: failureResultOf(inputs, value, undefined), text: value.text };
  }
  const result = asFound(found, "not-tried");
  if (fault.kind !== "stopped" || !fault.tick || !fault.system) return { result };
  const crash = { tick: fault.tick, system: fault.system, message: `the game ${fault.reason}` };
  return { result, text: (await runner.call(stopTask, { module }, { run, crash })).value };
}

function asFound({ game, run, fault }: FoundFailure, shrinking: FailureResult["shrinking"]): FailureResult {
  return { ...fault, game, level: run.level ?? null, seed: run.seed, shrinking };
}

export interface StopRequest {
  readonly run: RandomRun;
  readonly crash: Crash;
}

/** In a game's process: the replay of a generated run that hung or died, up to the tick that did not finish. */
const stopTask = defineTask(
  import.meta.url,
  async ({ run, crash }: StopRequest, { module, load }): Promise<string | undefined> => {
    const game = await load();
    const { ticks, inputs } = fuzzRun(game, { ...run, ticks: crash.tick - 1 });
    const replay = ticks === crash.tick - 1 ? rerunReplay(game, { ...inputs(), crash }).replay : undefined;
    return replay && encodeReplay(withBuild(replay, module));
  },
);

export default stopTask;

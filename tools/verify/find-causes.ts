/** Gives failures their exact tick, system and fields, by playing each beside a revision that reproduces its file. */
import { messageOf } from "../../src/core/internal.ts";
import { type BaselineOptions, findBaseline, NoBaselineError } from "../diff/baseline.ts";
import { Checkouts } from "../diff/checkouts.ts";
import { compareRuns } from "../diff/compare-runs.ts";
import { Side } from "../diff/side.ts";
import { readReplayFile } from "../host/files/read.ts";
import type { Games } from "../host/project/games.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { counted } from "../host/terminal/words.ts";
import { type Explanation, HIDDEN_BY_REFACTOR, isRefactored, isRenumbered } from "./cause.ts";
import type { RunResult } from "./verify-file.ts";

/** The search for all files together may take this many times `--timeout`. */
const TIMEOUTS = 3;

/** An explanation for each failure, in order. */
export async function findCauses(
  failures: readonly RunResult[],
  root: string,
  games: Games,
  options: BaselineOptions,
): Promise<Explanation[]> {
  const seconds = TIMEOUTS * options.timeoutSeconds;
  const signal = AbortSignal.timeout(seconds * 1000);
  const bounded = { ...options, signal, quiet: true };
  const late = { noCause: `the search of git's history was stopped after ${counted(seconds, "second")}` };
  using checkouts = new Checkouts();

  async function explain(failure: RunResult): Promise<Explanation> {
    if (isRefactored(failure)) return { noCause: HIDDEN_BY_REFACTOR };
    const { file } = failure;
    const replay = readReplayFile(file);
    const { module } = games.withId(replay.game.id);
    const baseline = await findBaseline({ file, replay, now: { root, module }, checkouts }, bounded);
    const today = new Side("working tree", module, replay, bounded);
    const found = await compareRuns([baseline.side, today], [baseline.run, await today.run()]);
    const { system, differences, journal, notes } = found;
    // A run with a hidden input may part from the revision elsewhere than it parted from the file.
    if (notes.length > 0 || found.tick !== failure.divergence?.tick)
      return { noCause: "the same inputs gave two different runs" };
    const tick = found.tick ?? journal?.firstTick;
    if (tick === undefined) return { noCause: `revision ${baseline.copy.name} gives the same events as this code` };
    if (isRenumbered(failure, tick, differences)) return { noCause: HIDDEN_BY_REFACTOR };
    const events = found.tick === undefined ? journal : undefined;
    return {
      cause: { revision: baseline.copy.name, tick, system, differences, events },
      packages: baseline.copy.packages,
    };
  }

  const explanations: Explanation[] = [];
  for (const failure of failures) {
    const explanation = signal.aborted
      ? late
      : await explain(failure).catch((error): Explanation => {
          if (error instanceof NoBaselineError) return { noCause: "git has no revision that reproduces the file" };
          if (error instanceof UsageError || signal.aborted) return { noCause: messageOf(error).split(/[;\n]/)[0] };
          throw error;
        });
    // A process that the signal ended looks like a game that crashed.
    const found: Explanation = signal.aborted ? late : explanation;
    explanations.push(found.cause ? found : { ...found, packages: checkouts.missingPackages() });
  }
  return explanations;
}

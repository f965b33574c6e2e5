/** Gives failures their exact tick, system and fields, by playing each beside a revision that reproduces its file. */

import type { Verdict } from "../../../src/replay/index.ts";
import { messageOf } from "../../../src/values/internal.ts";
import { readReplayFile } from "../files/read.ts";
import type { Games, OpenOptions } from "../project/games.ts";
import { findBaseline, NoBaselineError } from "../revisions/baseline.ts";
import { compareVersions } from "../revisions/compare-runs.ts";
import { Checkouts } from "../revisions/revision-copy.ts";
import { Side } from "../revisions/side.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { counted } from "../terminal/words.ts";
import type { GitFindings, RunResult } from "./verify-file.ts";

/** The search for all files together may take this many times `--timeout`. */
const TIMEOUTS = 3;
/** And this many more for each file of a page, which is played four times. */
const PAGE_TIMEOUTS = 6;

type Found = GitFindings & { readonly verdict?: Verdict };

/** Each failure with its explanation, in order. */
export async function findCauses(
  failures: readonly RunResult[],
  root: string,
  games: Games,
  options: OpenOptions,
): Promise<(RunResult & GitFindings)[]> {
  const pages = failures.filter(({ page }) => page).length;
  const seconds = (TIMEOUTS + pages * PAGE_TIMEOUTS) * options.runner.options.timeoutSeconds;
  const signal = AbortSignal.timeout(seconds * 1000);
  const bounded = { ...options, runner: options.runner.with({ signal, quiet: true }) };
  const late = { noCause: `the search of git's history was stopped after ${counted(seconds, "second")}` };
  using checkouts = new Checkouts();

  async function explain(failure: RunResult): Promise<Found> {
    const { file } = failure;
    const replay = readReplayFile(file);
    const { module } = games.withId(replay.game.id);
    const baseline = await findBaseline({ file, replay, now: { root, module }, checkouts }, bounded);
    const today = new Side("working tree", module, replay, bounded.runner);
    const pictures = { root, file, captions: [`was: ${baseline.copy.label}`, "now"] } as const;
    const wanted = { needsVerdict: failure.cannotTell !== undefined, since: baseline.revision.commit, pictures };
    const found = await compareVersions([baseline.side, today], [baseline.run, await today.run()], wanted);
    const { journal, notes, refactor, verdict, ...parting } = baseline.copy.spelledLines(found);
    // A run with a hidden input may part from the revision elsewhere than it parted from the file.
    if (notes.length > 0 || (refactor ?? found).tick !== failure.divergence?.tick)
      return { noCause: "the same inputs gave two different runs" };
    const { name: revision, packages } = baseline.copy;
    if (journal && journal.firstTick < (found.tick ?? Number.POSITIVE_INFINITY))
      return {
        cause: { revision, tick: journal.firstTick, differences: [], events: journal, refactor },
        packages,
        verdict,
      };
    if (found.tick !== undefined)
      return { cause: { revision, ...parting, tick: found.tick, refactor }, packages, verdict };
    return refactor ? { verdict } : { noCause: `revision ${revision} gives the same events as this code` };
  }

  const results: (RunResult & GitFindings)[] = [];
  for (const failure of failures) {
    const explanation = signal.aborted
      ? late
      : await explain(failure).catch((error): GitFindings => {
          if (error instanceof NoBaselineError) return { noCause: "git has no revision that reproduces the file" };
          if (error instanceof UsageError || signal.aborted) return { noCause: messageOf(error).split(/[;\n]/)[0] };
          throw error;
        });
    // A process that the signal ended looks like a game that crashed.
    const found: Found = signal.aborted ? late : explanation;
    results.push(explained(failure, found.noCause ? { ...found, packages: checkouts.missingPackages() } : found));
  }
  return results;
}

/** A verdict from running both versions takes the place of the file's own. */
function explained(failure: RunResult, found: Found): RunResult & GitFindings {
  const { verdict, ...explanation } = found;
  const judged = verdict && failure.status === "diverged" && { cannotTell: undefined, ...verdict };
  const tick = found.cause?.refactor
    ? Math.min(found.cause.tick, ...failure.faults.map(({ tick }) => tick))
    : failure.tick;
  // The last write is only a lead, which a cause makes needless.
  return { ...failure, ...judged, ...explanation, tick, lastWrite: found.cause ? undefined : failure.lastWrite };
}

/** Plays a replay on past revisions. A revision that nobody named is a baseline only if it reproduces the file. */
import type { Replay } from "../../../src/replay/index.ts";
import { firstMismatch, recordedTrace } from "../../../src/replay/internal.ts";
import type { OpenOptions } from "../project/games.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { number } from "../terminal/words.ts";
import { History, type Place, type Revision } from "./history.ts";
import { withMissingPackages } from "./package-report.ts";
import type { Checkouts, RevisionCopy } from "./revision-copy.ts";
import { type GameLocation, Side } from "./side.ts";
import type { SideRun } from "./side-task.ts";

export interface BaselineRequest {
  readonly file: string;
  readonly replay: Replay;
  /** The replay's game in the working tree. */
  readonly now: Place;
  readonly checkouts: Checkouts;
}

/** A revision that has played the replay. Its side can run again until the checkouts are disposed of. */
export interface Baseline {
  readonly revision: Revision;
  readonly copy: RevisionCopy;
  readonly side: Side;
  readonly run: SideRun;
  readonly leavesRecordingAt?: number;
}

export class NoBaselineError extends UsageError {}

/**
 * The likeliest revision that reproduces the replay. If there is none, the error says what each one did. One that the
 * user has `named` is taken whether or not it does.
 */
export async function findBaseline(
  { file, replay, now, checkouts }: BaselineRequest,
  options: OpenOptions,
  named?: string,
): Promise<Baseline> {
  const history = new History(now);
  function playOn(revision: Revision): Promise<Baseline> {
    const copy = checkouts.of(history, revision);
    async function play({ module }: GameLocation): Promise<Baseline> {
      const side = new Side(copy.label, module, replay, options.runner);
      const run = await side.run();
      return { revision, copy, side, run, leavesRecordingAt: firstMismatch(recordedTrace(replay), run.trace) };
    }
    return copy.withGame(replay.game.id, now, options, play, ({ run }) => run.trace.crash?.message);
  }
  if (named !== undefined) return playOn(history.revision(named));

  const failures: string[] = [];
  for (const revision of history.candidatesFor(file, replay.build)) {
    options.runner.options.signal?.throwIfAborted();
    try {
      const played = await playOn(revision);
      if (played.leavesRecordingAt === undefined) return played;
      const leaves = `${played.copy.label}: leaves the recording at tick ${number(played.leavesRecordingAt)}`;
      failures.push(withMissingPackages(leaves, played.copy.packages));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error.message);
    }
  }
  throw new NoBaselineError(
    [
      `found no revision that reproduces ${file}:`,
      ...failures.map((failure) => `  ${failure.replaceAll("\n", "\n    ")}`),
      "Uncommitted code, other packages or a hidden input may have made it. To compare with a revision all the same, pass --against <revision>.",
    ].join("\n"),
  );
}

/** Plays a replay on past revisions. A revision that nobody named is a baseline only if it reproduces the file. */
import type { Replay } from "../../../src/replay/index.ts";
import { firstMismatch, recordedTrace } from "../../../src/replay/internal.ts";
import type { OpenOptions } from "../project/games.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { number } from "../terminal/words.ts";
import { type Checkouts, type Place, repositoryWith } from "./checkouts.ts";
import { History, type Revision } from "./history.ts";
import { withMissingPackages } from "./package-report.ts";
import type { RevisionCopy } from "./revision-copy.ts";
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

/** The likeliest revision that reproduces the replay. If there is none, the error says what each one did. */
export async function findBaseline(request: BaselineRequest, options: OpenOptions): Promise<Baseline> {
  const repository = repositoryWith(request.now);
  const failures: string[] = [];
  for (const revision of new History(repository).candidatesFor(request.file, request.replay.build)) {
    options.runner.options.signal?.throwIfAborted();
    try {
      const played = await playOn(repository, revision, request, options);
      if (played.leavesRecordingAt === undefined) return played;
      const leaves = `revision ${played.copy.name}: leaves the recording at tick ${number(played.leavesRecordingAt)}`;
      failures.push(withMissingPackages(leaves, played.copy.packages));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      failures.push(error.message);
    }
  }
  throw new NoBaselineError(
    [
      `found no revision that reproduces ${request.file}:`,
      ...failures.map((failure) => `  ${failure.replaceAll("\n", "\n    ")}`),
      "Uncommitted code, other packages or a hidden input may have made it. To compare with a revision all the same, pass --against <revision>.",
    ].join("\n"),
  );
}

/** The revision that the user chose, whether or not it reproduces the replay. */
export function namedBaseline(name: string, request: BaselineRequest, options: OpenOptions): Promise<Baseline> {
  const repository = repositoryWith(request.now);
  return playOn(repository, new History(repository).revision(name), request, options);
}

function playOn(
  repository: string,
  revision: Revision,
  { replay, now, checkouts }: BaselineRequest,
  options: OpenOptions,
): Promise<Baseline> {
  const checkout = checkouts.of(repository, revision.commit);
  async function play({ module }: GameLocation): Promise<Baseline> {
    const side = new Side(checkout.name, module, replay, options.runner);
    const run = await side.run();
    const leavesRecordingAt = firstMismatch(recordedTrace(replay), run.trace);
    return { revision, copy: checkout.copy, side, run, leavesRecordingAt };
  }
  return checkout.withGame(replay.game.id, now, options, play, ({ run }) => run.trace.crash?.message);
}

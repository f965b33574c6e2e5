/**
 * Accepts an intended change for one file: the expected values become today's. The inputs stay, except in a repair.
 * Three fresh processes must agree: one judges the old file, one makes the new one, and one verifies that.
 */
import type { PolicySettings } from "../../src/bots/internal.ts";
import type { PlaybackFault } from "../../src/replay/internal.ts";
import { readReplayFile } from "../host/files/read.ts";
import { replaceReplay } from "../host/files/replay-output.ts";
import { inFreshProcess, type ProcessOptions } from "../host/processes/game-process.ts";
import type { Games } from "../host/project/games.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";
import { resultOrStopped, type Verifier, verifyText } from "../verify/verifier.ts";
import type { RunResult, Stopped } from "../verify/verify-file.ts";
import rerunTask, { type RerunReply } from "./rerun-task.ts";

export interface RunUpdate {
  readonly file: string;
  readonly ok: boolean;
  /**
   * `ends-differently` and `ends-early` are overruled by force. `crashed`, `broken` and `unrepeatable` never are.
   * `no-bot` and `no-win` are failed repairs.
   */
  readonly status:
    | "unchanged"
    | "updated"
    | "repaired"
    | "no-bot"
    | "no-win"
    | "ends-differently"
    | "ends-early"
    | "crashed"
    | "broken"
    | "unrepeatable";
  /** How the file verified before. */
  readonly before: RunResult;
  /** Set with `broken`: a NaN, or a broken invariant. */
  readonly faults?: readonly PlaybackFault[];
  /** Set with `repaired`. */
  readonly repair?: RerunReply["repair"];
}

export interface UpdateOptions extends ProcessOptions {
  readonly force?: boolean;
  /** How the bots play, if they may finish a run that no longer wins. */
  readonly repair?: PolicySettings;
}

export type UpdateResult = RunUpdate | Refusal | Stopped;

export async function updateFile(
  file: string,
  games: Games,
  verifier: Verifier,
  options: UpdateOptions,
): Promise<UpdateResult> {
  try {
    const replay = readReplayFile(file);
    const { module, hasBot } = games.withId(replay.game.id);
    const before = await verifier.verify({ file, module, replay });
    if (before.status === "refused" || before.status === "stopped") return before;
    const kept = (status: RunUpdate["status"], faults?: RunUpdate["faults"]): RunUpdate => ({
      file,
      ok: false,
      status,
      before,
      faults,
    });
    if (before.status === "passed") return { file, ok: true, status: "unchanged", before };
    if (before.status === "crashed") return kept("crashed");
    if (before.faults.length > 0) return kept("broken", before.faults);

    const wasWin = replay.expected.outcome?.result === "win";
    const repair = wasWin && !before.endsAsRecorded ? options.repair : undefined;
    if (repair && !hasBot) return kept("no-bot");
    if (!repair && !options.force) {
      if (!before.endsAsRecorded) return kept("ends-differently");
      if (endsEarly(before)) return kept("ends-early");
    }

    const rerun = resultOrStopped(
      file,
      await inFreshProcess(rerunTask, { module, replay, repair }, { ...options, quiet: true }),
    );
    if ("status" in rerun) return rerun;
    if (rerun.faults.length > 0) return kept("broken", rerun.faults);
    if (rerun.text === undefined) return kept(repair && !rerun.repair ? "no-win" : "unrepeatable");
    const after = await verifyText(file, module, rerun.text, options);
    if (after.status !== "passed") return kept("unrepeatable");
    const isAsJudged = after.outcome?.result === before.outcome?.result && after.endTick === before.endTick;
    if (repair ? after.outcome?.result !== "win" : !isAsJudged) return kept("unrepeatable");
    replaceReplay(file, rerun.text);
    return { file, ok: true, status: repair ? "repaired" : "updated", before, repair: rerun.repair };
  } catch (error) {
    return refusal(file, error);
  }
}

/** A run of under half its length leaves most of what the fixture covered unchecked. */
function endsEarly({ endTick, recorded }: RunResult): boolean {
  return 2 * (endTick - recorded.firstTick) < recorded.endTick - recorded.firstTick;
}

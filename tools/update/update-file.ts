/**
 * Accepts an intended change for one file: the expected values become today's. The inputs keep their meaning.
 * Three fresh processes must agree: one judges the old file, one makes the new one, and one verifies that.
 */
import type { PolicySettings } from "../../src/bots/internal.ts";
import { unwrap } from "../../src/core/internal.ts";
import { decodeReplay, type Replay } from "../../src/replay/index.ts";
import type { PlaybackFault } from "../../src/replay/internal.ts";
import { readReplayFile } from "../host/files/read.ts";
import { replaceReplay } from "../host/files/replay-output.ts";
import { inFreshProcess, type ProcessOptions } from "../host/processes/game-process.ts";
import type { Games } from "../host/project/games.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";
import { resultOrStopped, type Verifier, verifyText } from "../verify/verifier.ts";
import type { RunResult, Stopped } from "../verify/verify-file.ts";
import { type Moved, whatMoved } from "./moved.ts";
import rerunTask, { type RerunReply } from "./rerun-task.ts";

/** Why a run that could be stored is not, unasked. Force overrules all but `not-a-refactor`. */
export type Objection = "not-a-refactor" | "ends-differently" | "ends-early" | "crash-unproven" | "entities-unknown";

export interface RunUpdate {
  readonly file: string;
  readonly ok: boolean;
  /** `upgraded` passed, and gained what a fixture needs. */
  readonly status:
    | "unchanged"
    | "upgraded"
    | "updated"
    | "repaired"
    | Objection
    | "no-bot"
    | "no-win"
    | "crashed"
    | "broken"
    | "unrepeatable";
  /** How the file verified before. */
  readonly before: RunResult;
  /** Set with `broken`: a NaN, or a broken invariant. */
  readonly faults?: readonly PlaybackFault[];
  /** Set if the file was written. */
  readonly moved?: readonly Moved[];
  /** Set with `repaired`. */
  readonly repair?: RerunReply["repair"];
}

export interface UpdateOptions extends ProcessOptions {
  readonly force?: boolean;
  /** Accepts only a run that plays the same. */
  readonly refactor?: boolean;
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
    const mayRepair = options.repair !== undefined && replay.expected.outcome?.result === "win";
    let before = await verifier.verify({ file, module, replay });
    // A bot can take over from before an entity was lost.
    const isLost = before.status === "refused" && mayRepair && replay.references !== undefined;
    if (isLost) before = await verifier.verify({ file, module, replay: { ...replay, references: undefined } });
    if (before.status === "refused" || before.status === "stopped") return before;
    return await storeRun(
      {
        file,
        module,
        hasBot,
        replay,
        before,
        repair: isLost || (mayRepair && !before.endsAsRecorded) ? options.repair : undefined,
      },
      options,
    );
  } catch (error) {
    return refusal(file, error);
  }
}

interface Judged {
  readonly file: string;
  readonly module: string;
  readonly hasBot: boolean;
  readonly replay: Replay;
  readonly before: RunResult;
  readonly repair?: PolicySettings;
}

async function storeRun(
  { file, module, hasBot, replay, before, repair }: Judged,
  options: UpdateOptions,
): Promise<UpdateResult> {
  const kept = (status: RunUpdate["status"], faults?: RunUpdate["faults"]): RunUpdate => ({
    file,
    ok: false,
    status,
    before,
    faults,
  });
  const isPassing = before.status === "passed";
  if (isPassing && before.recorded.hasFingerprints) return { file, ok: true, status: "unchanged", before };
  if (before.status === "crashed") return kept("crashed");
  if (before.faults.length > 0) return kept("broken", before.faults);
  if (repair && !hasBot) return kept("no-bot");
  const objection = isPassing || repair ? undefined : objectionTo(before, options);
  if (objection) return kept(objection);

  const request = { module, replay: repair ? replay : playedOn(replay, before), isPassing, repair };
  const rerun = resultOrStopped(file, await inFreshProcess(rerunTask, request, { ...options, quiet: true }));
  if ("status" in rerun) return rerun;
  if (rerun.faults.length > 0) return kept("broken", rerun.faults);
  if (rerun.text === undefined) return kept(repair && !rerun.repair ? "no-win" : "unrepeatable");
  const fresh = unwrap(decodeReplay(rerun.text));
  if (!options.force && mayMeanOthers(before, fresh)) return kept("entities-unknown");

  const after = await verifyText(file, module, rerun.text, options);
  if (after.status !== "passed") return kept("unrepeatable");
  const isAsJudged = after.outcome?.result === before.outcome?.result && after.endTick === before.endTick;
  if (repair ? after.outcome?.result !== "win" : !isAsJudged) return kept("unrepeatable");
  replaceReplay(file, rerun.text);
  const status = isPassing ? "upgraded" : repair ? "repaired" : "updated";
  return { file, ok: true, status, before, moved: whatMoved(replay, fresh), repair: rerun.repair };
}

function objectionTo(
  { playsTheSame, divergence, endsAsRecorded, endTick, recorded }: RunResult,
  { refactor, force }: UpdateOptions,
): Objection | undefined {
  if (playsTheSame || force) return undefined;
  if (refactor) return "not-a-refactor";
  if (recorded.crash && divergence) return "crash-unproven";
  if (!endsAsRecorded) return "ends-differently";
  // A run of under half its length leaves most of what the fixture covered unchecked.
  return 2 * (endTick - recorded.firstTick) < recorded.endTick - recorded.firstTick ? "ends-early" : undefined;
}

/** With the ticks that the run played past its inputs. A crash that it did not find there is forgotten. */
function playedOn(replay: Replay, { playedOn: ticks }: RunResult): Replay {
  return ticks === undefined ? replay : { ...replay, length: replay.length + ticks, crash: null };
}

/** Whether the inputs give entities by number after the run has left a recording that does not describe them. */
function mayMeanOthers({ recorded, divergence }: RunResult, { references, actions }: Replay): boolean {
  if (recorded.hasFingerprints || !references || !divergence) return false;
  return actions.some(({ type, tick }) => (type === "intent" || type === "pose") && tick >= divergence.tick);
}

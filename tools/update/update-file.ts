/**
 * Accepts an intended change for one file: the expected values become today's. The inputs keep their meaning.
 * Three fresh processes must agree: one judges the old file, one makes the new one, and one verifies that.
 */
import type { PolicySettings } from "../../src/bots/internal.ts";
import { decodeReplay, type Replay } from "../../src/replay/index.ts";
import { type PlaybackFault, usableFingerprints } from "../../src/replay/internal.ts";
import { unwrap } from "../../src/values/internal.ts";
import { type Sides, sidesOf } from "../host/files/conflict.ts";
import { isReplayText } from "../host/files/find-replays.ts";
import { readText } from "../host/files/read.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { replaceReplay } from "../host/files/replay-output.ts";
import { explainFaults } from "../host/lines/fault-lines.ts";
import type { Games, OpenOptions } from "../host/project/games.ts";
import { type Refusal, refusal } from "../host/terminal/refusal.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { type GitFindings, needsCause } from "../host/verify/cause.ts";
import fixtureTask from "../host/verify/fixture-task.ts";
import { resultOrStopped, verifyRun, verifyText } from "../host/verify/verifier.ts";
import type { RunResult, Stopped } from "../host/verify/verify-file.ts";
import type { SaveResult } from "../host/verify/verify-save.ts";
import { inputDifferences } from "./input-differences.ts";
import { type Moved, whatMoved } from "./moved.ts";
import rerunTask, { type RerunReply } from "./rerun-task.ts";
import { updateSave } from "./update-save.ts";

/** Why a run that could be stored is not, unasked. Force overrules all but `not-a-refactor`. */
export type Objection = "not-a-refactor" | "ends-differently" | "ends-early" | "crash-unproven" | "entities-unknown";

const SIDES = ["ours", "theirs"] as const;

export interface RunUpdate {
  readonly file: string;
  readonly ok: boolean;
  /** `upgraded` passed, and gained what a fixture needs or today's names. */
  readonly status:
    | "unchanged"
    | "upgraded"
    | "updated"
    | "repaired"
    | "resolved"
    | Objection
    | "no-bot"
    | "no-win"
    | "crashed"
    | "broken"
    | "unrepeatable";
  /** How the file verified before. */
  readonly before: RunResult & GitFindings;
  /** In a merge conflict, the side that `before` and `moved` are about. */
  readonly side?: (typeof SIDES)[number];
  /** Set with `broken`: a NaN, or a broken invariant. */
  readonly faults?: readonly PlaybackFault[];
  /** Set if the file was written. */
  readonly moved?: readonly Moved[];
  /** Set with `repaired`. */
  readonly repair?: RerunReply["repair"];
}

export interface UpdateOptions extends OpenOptions {
  /** Of the project, whose git history can say more about a run than its file. */
  readonly root: string;
  readonly force?: boolean;
  /** Accepts only a run that plays the same. */
  readonly refactor?: boolean;
  /** How the bots play, if they may finish a run that no longer wins. */
  readonly repair?: PolicySettings;
}

/** A merge conflict between two different runs. */
export interface InputsDiffer {
  readonly file: string;
  readonly ok: false;
  readonly status: "inputs-differ";
  readonly differences: readonly string[];
}

export type UpdateResult = RunUpdate | InputsDiffer | SaveResult | Refusal | Stopped;

interface Plan {
  readonly result: RunUpdate | Refusal | Stopped;
  /** What to write, if anything. */
  readonly next?: { readonly text: string; readonly replay: Replay };
}

interface Context {
  readonly file: string;
  readonly games: Games;
  readonly options: UpdateOptions;
  /** A side of a conflict is written afresh even if it passes. */
  readonly isInConflict?: boolean;
}

export async function updateFile(file: string, games: Games, options: UpdateOptions): Promise<UpdateResult> {
  try {
    const text = readText(file);
    const sides = isReplayText(text) ? sidesOf(file, text) : undefined;
    const context = { file, games, options };
    if (sides) return await resolveConflict(sides, context);
    const { replay, save } = readFixture(file, text);
    if (save) return await updateSave(games.withId(save.game.id), { file, save }, options);
    const { result, next } = await planUpdate(replay, context);
    if (next) replaceReplay(file, next.text);
    return result;
  } catch (error) {
    return refusal(file, error);
  }
}

/** Each side must pass as an update of its own, and both must come to the same inputs. */
async function resolveConflict(texts: Sides<string>, context: Context): Promise<UpdateResult> {
  const { file } = context;
  const sides = texts.map((text, index) => {
    const side = decodeReplay(text);
    if (side.ok) return side.value;
    throw new UsageError(`it has a merge conflict, and "${SIDES[index]}" cannot be read: ${side.error.message}`);
  });
  const plans: Plan[] = [];
  for (const side of sides) plans.push(await planUpdate(side, { ...context, isInConflict: true }));
  const [ours, theirs] = plans.map(({ next }) => next);
  // One branch may have renumbered the entities in the inputs, which an update does to the other side too.
  const differences =
    ours && theirs && !context.options.repair
      ? inputDifferences(ours.replay, theirs.replay)
      : inputDifferences(sides[0], sides[1]);
  if (differences.length > 0) return { file, ok: false, status: "inputs-differ", differences };
  const index = ours && (!theirs || theirs.replay.length > ours.replay.length) ? 1 : 0;
  const { result, next } = plans[index];
  if (!("before" in result)) return result;
  if (!next) return { ...result, side: SIDES[index] };
  replaceReplay(file, next.text);
  return { ...result, status: "resolved", side: SIDES[index] };
}

async function planUpdate(replay: Replay, { file, games, options, isInConflict }: Context): Promise<Plan> {
  const { module, hasBot } = games.withId(replay.game.id);
  const mayRepair = options.repair !== undefined && replay.expected.outcome?.result === "win";
  let before = await verifyRun(options.runner, { module }, { file, replay });
  // A bot can take over from before an entity was lost.
  const isLost = before.status === "refused" && mayRepair && replay.references !== undefined;
  if (isLost)
    before = await verifyRun(options.runner, { module }, { file, replay: { ...replay, references: undefined } });
  if (before.status === "refused" || before.status === "stopped") return { result: before };
  if (options.refactor && !isInConflict && needsCause(before)) {
    const { findCauses } = await import("../host/verify/find-causes.ts");
    [before] = await findCauses([before], options.root, games, options);
  }
  return await planRun(
    {
      file,
      module,
      hasBot,
      replay,
      before,
      isInConflict,
      repair: isLost || (mayRepair && !before.endsAsRecorded) ? options.repair : undefined,
    },
    options,
  );
}

interface Judged {
  readonly file: string;
  readonly module: string;
  readonly hasBot: boolean;
  readonly replay: Replay;
  readonly before: RunResult;
  readonly isInConflict?: boolean;
  readonly repair?: PolicySettings;
}

async function planRun(
  { file, module, hasBot, replay, before, isInConflict, repair }: Judged,
  options: UpdateOptions,
): Promise<Plan> {
  const kept = (status: RunUpdate["status"], faults?: RunUpdate["faults"]): Plan => ({
    result: { file, ok: false, status, before, faults },
  });
  const isPassing = before.status === "passed";
  const isComplete = before.recorded.hasFingerprints && before.recorded.hasEventChecks;
  const isCurrent = isPassing && isComplete && !isInConflict && before.migratedFrom === undefined;
  if (isCurrent && (await hasTodaysFingerprints(module, replay, options)))
    return { result: { file, ok: true, status: "unchanged", before } };
  if (before.status === "crashed") return kept("crashed");
  if (before.faults.length > 0) return kept("broken", before.faults);
  if (repair && !hasBot) return kept("no-bot");
  const objection = isPassing || repair ? undefined : objectionTo(before, options);
  if (objection) return kept(objection);

  const request = { replay: repair ? replay : playedOn(replay, before), isPassing, repair };
  const rerun = resultOrStopped(file, await options.runner.quietly.call(rerunTask, { module }, request));
  if ("status" in rerun) return { result: rerun };
  if (rerun.faults.length > 0)
    return kept("broken", await explainFaults(options.runner, { module }, { inputs: request.replay }, rerun.faults));
  if (rerun.text === undefined) return kept(repair && !rerun.repair ? "no-win" : "unrepeatable");
  const fresh = unwrap(decodeReplay(rerun.text));
  if (!options.force && mayMeanOthers(before, fresh)) return kept("entities-unknown");

  const after = await verifyText(options.runner, { module }, file, rerun.text);
  if (after.status !== "passed") return kept("unrepeatable");
  const isAsJudged = after.outcome?.result === before.outcome?.result && after.endTick === before.endTick;
  if (repair ? after.outcome?.result !== "win" : !isAsJudged) return kept("unrepeatable");
  const status = isPassing ? "upgraded" : repair ? "repaired" : "updated";
  return {
    result: { file, ok: true, status, before, moved: whatMoved(replay, fresh), repair: rerun.repair },
    next: { text: rerun.text, replay: fresh },
  };
}

/** No hash moves when the game declares something that this run does not use, but a later verdict depends on the list. */
async function hasTodaysFingerprints(module: string, replay: Replay, { runner }: OpenOptions): Promise<boolean> {
  const seal = usableFingerprints(replay)?.seal;
  if (seal === undefined) return false;
  const { value: text } = await runner.quietly.call(fixtureTask, { module }, replay);
  return text !== undefined && usableFingerprints(unwrap(decodeReplay(text)))?.seal === seal;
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

/**
 * What one replay becomes with today's code. Nothing is written here. Fresh processes must agree: one judges the old
 * file, one finds inputs that keep its point, one makes the new file, and one verifies that.
 */
import { decodeReplay, type Replay } from "../../src/replay/index.ts";
import { claimsOf, parseClaim, renamedClaim, usableFingerprints } from "../../src/replay/internal.ts";
import { unwrap } from "../../src/values/internal.ts";
import { explainFaults } from "../host/lines/fault-lines.ts";
import { isOfProject } from "../host/policies/named-policy.ts";
import type { OpenOptions } from "../host/project/games.ts";
import fixtureTask from "../host/verify/fixture-task.ts";
import { resultOrStopped, verifyRun, verifyText } from "../host/verify/verifier.ts";
import { needsCause, type RunResult } from "../host/verify/verify-file.ts";
import keepTask, { type KeptBy } from "./keep-task.ts";
import { whatMoved } from "./moved.ts";
import type { CodePlan } from "./plan-code.ts";
import rangeTask from "./range-task.ts";
import rerunTask from "./rerun-task.ts";
import type { Objection, Plan, RunUpdate, UpdateOptions } from "./result.ts";

export interface Context {
  readonly file: string;
  readonly options: UpdateOptions;
  /** Types of event that the run must reach, as no other fixture does. */
  readonly events: readonly string[];
  /** The replay is not what the file holds, like a side of a conflict, so it is written even if it passes. */
  readonly mustWrite?: boolean;
}

export async function planRun(old: Replay, context: Context): Promise<Plan> {
  const { file, options, events, mustWrite } = context;
  const { games, runner, force, refactor, accept, root } = options;
  const game = { module: games.withId(old.game.id).module };
  const before = await verifyOld(old, game, context);
  if (before.status === "refused" && !refactor) {
    const { value: actions = old.actions } = await runner.quietly.call(rangeTask, game, old);
    const outOfRange = old.actions.length - actions.length;
    if (outOfRange > 0) {
      const plan = await planRun({ ...old, actions }, { ...context, mustWrite: true });
      return "before" in plan.result ? { ...plan, result: { ...plan.result, outOfRange } } : plan;
    }
  }
  if (before.status === "refused" || before.status === "stopped") return { result: before, old };
  let code: CodePlan | undefined;
  const left = (status: RunUpdate["status"], more?: Partial<RunUpdate>): Plan => ({
    result: { file, ok: status === "unchanged", status, before, code, ...more },
    old,
  });
  const isPassing = before.status === "passed";
  const isComplete = isPassing && !mustWrite && (await isCurrent(old, before, game, options));
  // `verify` checks every claim but those about code.
  const isAboutCode = !before.page && (old.crash || old.proves?.some((claim) => parseClaim(claim).kind === "code"));
  if (isComplete && !isAboutCode) return left("unchanged");
  if (before.status === "crashed") return left("crashed");
  if (before.faults.length > 0) return left("broken", { faults: before.faults });
  const objection = isPassing ? undefined : objectionTo(before, options);
  if (objection) return left(objection);

  const planner = isAboutCode ? await import("./plan-code.ts") : undefined;
  const planned = await planner?.planCode(old, before, { root, ...game }, options);
  code = planned?.code;
  const places = code?.claims ?? [];
  if (old.crash && places.length === 0 && before.divergence && !before.playsTheSame && !force)
    return left("crash-unproven");
  const others = claimsOf(old).filter((claim) => parseClaim(claim).kind !== "code");
  const claims = [
    ...others.map((claim) => renamedClaim(claim, before.fields?.renamed ?? [])),
    ...places.map(({ now }) => now),
  ];
  const accepted = [...accept, ...places.flatMap(({ was, now }) => (accept.includes(was) ? now : []))];
  const mayLose = force ? claims : claims.filter((claim) => accepted.includes(claim));
  if (places.some(({ now, problem }) => problem && !mayLose.includes(now))) return left("code-not-found");
  // The tick that crashed becomes a tick like any other.
  const gainsTick = old.crash !== null && places.length > 0 && before.playedOn === undefined;
  const playedOn = gainsTick ? 1 : before.playedOn;
  const seconds = force || refactor ? 0 : options.seconds;
  const watched = planned?.watched;
  const request = { replay: old, typed: options.policy, playedOn, claims, watched, mayLose, events, seconds, root };
  const found = resultOrStopped(file, await runner.quietly.call(keepTask, game, request));
  if ("status" in found) return { result: found, old };
  if (found.loss) return left("lost", { loss: found.loss });

  const { inputs, proves, kept } = found;
  const isAsItWas = !gainsTick && places.every(({ now, isEdited }) => !isEdited && proves.includes(now));
  if (isComplete && isAsItWas && kept.by === "inputs") return left("unchanged");
  const policy = policyAfter(kept, old, options);
  const rerun = resultOrStopped(
    file,
    await runner.quietly.call(rerunTask, game, { inputs, isPassing, proves, policy }),
  );
  if ("status" in rerun) return { result: rerun, old };
  if (rerun.faults.length > 0)
    return left("broken", { faults: await explainFaults(runner, game, { inputs }, rerun.faults) });
  if (rerun.text === undefined) return left("unrepeatable");
  const fresh = unwrap(decodeReplay(rerun.text));
  if (!force && kept.by === "inputs" && mayMeanOthers(before, fresh)) return left("entities-unknown");

  const after = await verifyText(runner, game, file, rerun.text);
  if (after.status !== "passed") return left("unrepeatable");
  const isAsJudged = after.outcome?.result === before.outcome?.result && after.endTick === before.endTick;
  if (kept.by === "inputs" && !isAsJudged && !gainsTick) return left("unrepeatable");
  const dropped = mayLose.filter((claim) => !proves.includes(claim));
  const status = isPassing && isAsItWas && kept.by === "inputs" ? "upgraded" : "updated";
  return {
    result: {
      file,
      ok: true,
      status,
      before,
      code,
      kept,
      proves,
      dropped,
      moved: whatMoved(old, fresh),
      page: after.page,
    },
    old,
    next: { text: rerun.text, replay: fresh },
  };
}

/** One that was typed takes the place of the fixture's own once it has played a part of the run. */
function policyAfter(kept: KeptBy, old: Replay, { policy, root }: UpdateOptions): Replay["policy"] {
  const hasPlayed = policy?.name === "explore" ? kept.by === "exploring" : "policy" in kept;
  return policy && hasPlayed && isOfProject(policy, root) ? policy : old.policy;
}

async function verifyOld(replay: Replay, game: { module: string }, context: Context): ReturnType<typeof verifyRun> {
  const { file, options, mustWrite } = context;
  const before = await verifyRun(options.runner, game, { file, replay });
  // A search can take over from before an entity was lost.
  if (before.status === "refused" && replay.references && !options.refactor && !options.force)
    return verifyRun(options.runner, game, { file, replay: { ...replay, references: undefined } });
  if (before.status === "refused" || before.status === "stopped") return before;
  if (!options.refactor || mustWrite || !needsCause(before)) return before;
  const { findCauses } = await import("../host/verify/find-causes.ts");
  return (await findCauses([before], options.root, options.games, options))[0];
}

/** No hash moves when the game declares something that this run does not use, but a later verdict depends on the list. */
async function isCurrent(
  replay: Replay,
  { recorded, migratedFrom, page }: RunResult,
  game: { module: string },
  { runner }: OpenOptions,
): Promise<boolean> {
  const seal = usableFingerprints(replay)?.seal;
  const isComplete =
    replay.proves && replay.expected.observed && recorded.hasEventChecks && recorded.endTick === recorded.lastTick;
  if (seal === undefined || !isComplete || migratedFrom !== undefined) return false;
  // A page declares nothing.
  if (page) return page.otherLooks.length + page.unanswered.length + page.unusedAnswers === 0;
  const { value: text } = await runner.quietly.call(fixtureTask, game, replay);
  return text !== undefined && usableFingerprints(unwrap(decodeReplay(text)))?.seal === seal;
}

function objectionTo(
  { playsTheSame, outcome, endsAsRecorded, endTick, recorded }: RunResult,
  { refactor, force }: UpdateOptions,
): Objection | undefined {
  if (playsTheSame || force) return undefined;
  if (refactor) return "not-a-refactor";
  // A win in under half the time is more likely a fault than a matter of balance.
  const isEarly = 2 * (endTick - recorded.firstTick) < recorded.endTick - recorded.firstTick;
  return isEarly && endsAsRecorded && outcome?.result !== "loss" ? "ends-early" : undefined;
}

/** Whether the inputs give entities by number after the run has left a recording that does not describe them. */
function mayMeanOthers({ recorded, divergence }: RunResult, { references, actions }: Replay): boolean {
  if (recorded.hasFingerprints || !references || !divergence) return false;
  return actions.some(({ type, tick }) => (type === "intent" || type === "pose") && tick >= divergence.tick);
}

/** Holds today's runs to what a game's fixtures have always shown, and carries those findings into the new files. */
import { join } from "node:path";
import { encodeReplay, type Replay } from "../../src/replay/index.ts";
import {
  BROKEN,
  type Renames,
  renamedRule,
  ruleName,
  rulesMarked,
  TESTED,
  withMarks,
} from "../../src/replay/internal.ts";
import { FAILURES_FOLDER } from "../host/files/names.ts";
import { firstReplayName, keepReplay } from "../host/files/replay-output.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { slug } from "../host/terminal/words.ts";
import breachTask, { type LinedBreach } from "./breach-task.ts";
import provokeTask from "./provoke-task.ts";
import type { BrokenRule, Plan, RunUpdate, UpdateOptions } from "./result.ts";

/** How long the old code is searched, at most. A true fault always costs this much. */
const SECONDS_ON_OLD_CODE = 10;
/** How many files are looked up in git's history before that is given up. */
const FILES_TO_LOOK_UP = 3;

type RunPlan = Plan & { readonly old: Replay; readonly result: RunUpdate };

interface Sighting {
  readonly breach: LinedBreach;
  readonly plan: RunPlan;
  /** The old replay, or the one that would take its place. */
  readonly replay: Replay;
}

/** `plans` are of one game, and `others` are its fixtures that are not being updated. */
export async function keepRules(
  plans: readonly Plan[],
  others: readonly Replay[],
  options: UpdateOptions,
): Promise<{ plans: readonly Plan[]; rules: BrokenRule[] }> {
  const runs = plans.filter(isRunPlan);
  // While every file passes, new inputs are for a new claim, and nothing says that the code has changed.
  const isNewCode = runs.some(({ result }) => isFailing(result));
  const changed = runs.filter(
    ({ result }) => isFailing(result) || (isNewCode && (result.kept?.by ?? "inputs") !== "inputs"),
  );
  const renames = runs.flatMap(renamesOf);
  const marked = (mark: string): string[] => [
    // A run that passes shows nothing new, whatever findings it gains.
    ...runs.flatMap((plan) => (changed.includes(plan) ? [] : namesIn(plan.next?.replay, mark))),
    ...runs.flatMap((plan) => namesIn(plan.old, mark, renamesOf(plan))),
    ...[...others, ...plans.map((plan) => (isRunPlan(plan) ? undefined : plan.old))].flatMap((replay) =>
      namesIn(replay, mark, renames),
    ),
  ];
  const gone = new Set(marked(BROKEN));
  const counting = [...new Set(marked(TESTED))].filter((name) => !gone.has(name));
  const sightings = await findBreaches(changed, counting, options);
  const isAccepted = ({ name, rule }: LinedBreach): boolean =>
    [name, ruleName(renamedRule(rule, reversed(renames)))].some((given) => options.accept.includes(given));
  const asked = sightings.filter(({ breach }) => !isAccepted(breach));
  const old = asked.length > 0 ? await tryOldCode(asked, runs, others, options) : undefined;
  function statusOf({ breach, plan, replay }: Sighting): BrokenRule["status"] {
    if (isAccepted(breach)) return "accepted";
    if (old) return old.broken.includes(breach.name) ? "not-new" : "new";
    // Other inputs turn a number round with no change of code, as the first step left does.
    const isOneWay = breach.rule.kind === "never falls" || breach.rule.kind === "never rises";
    const isOldPlay = replay === plan.old || plan.result.kept?.by === "inputs";
    return isOneWay && !isOldPlay ? "cannot-tell" : "new";
  }
  const rules = sightings.map((sighting): BrokenRule => {
    const { breach, plan, replay } = sighting;
    const status = statusOf(sighting);
    const { file } = plan.result;
    const shownBy = replay === plan.old ? file : status === "new" ? keepRun(breach, replay, options) : undefined;
    return { ...breach, status, file, shownBy, revision: old?.revision };
  });
  const rank = ({ status }: BrokenRule): number => Number(status !== "new");
  if (rules.some(({ status }) => status === "new"))
    return { plans: plans.map(heldBack), rules: rules.toSorted((a, b) => rank(a) - rank(b)) };
  const excused = [...rules.map(({ name }) => name), ...options.accept];
  return { plans: plans.map((plan) => carriedOver(plan, excused)), rules };
}

/** Every rule that `--accept` may name: as the files have it, and in today's names. */
export function knownRules(plans: readonly Plan[], others: readonly Replay[]): string[] {
  const renames = plans.flatMap(renamesOf);
  const replays = [...plans.flatMap(({ old, next }) => [old, next?.replay]), ...others];
  return replays.flatMap((replay) =>
    [TESTED, BROKEN].flatMap((mark) => [...namesIn(replay, mark), ...namesIn(replay, mark, renames)]),
  );
}

/** One for each rule that is broken. The old inputs come first, as their file is there to be looked at. */
async function findBreaches(
  changed: readonly RunPlan[],
  counting: readonly string[],
  { runner, games }: UpdateOptions,
): Promise<Sighting[]> {
  const found = new Map<string, Sighting>();
  async function look(plan: RunPlan, replay: Replay, suspects: readonly string[]): Promise<void> {
    const names = counting.filter((name) => suspects.includes(name) && !found.has(name));
    if (names.length === 0) return;
    const { module } = games.withId(replay.game.id);
    const { value, stop } = await runner.quietly.call(breachTask, { module }, { replay, names });
    if (stop) throw new UsageError(`${plan.result.file}: the game ${stop.reason} while its numbers were watched`);
    for (const breach of value) found.set(breach.name, { breach, plan, replay });
  }
  const brokenAnew = ({ next }: Plan): string[] => namesIn(next?.replay, BROKEN);
  // The new file's own findings cover the old inputs, if it has kept them.
  for (const plan of changed)
    await look(plan, plan.old, plan.result.kept?.by === "inputs" ? brokenAnew(plan) : counting);
  for (const plan of changed) if (plan.next) await look(plan, plan.next.replay, brokenAnew(plan));
  return [...found.values()];
}

/** A run that takes a new path may be the first to do what the code could always do. Nothing, if git cannot tell. */
async function tryOldCode(
  sightings: readonly Sighting[],
  runs: readonly RunPlan[],
  others: readonly Replay[],
  options: UpdateOptions,
): Promise<{ revision: string; broken: string[] } | undefined> {
  // A page cannot be searched.
  if (runs.some(({ result }) => result.before.page)) return undefined;
  const { findBaseline } = await import("../host/revisions/baseline.ts");
  const { Checkouts } = await import("../host/revisions/revision-copy.ts");
  using checkouts = new Checkouts();
  const quiet = { ...options, runner: options.runner.quietly };
  const suspects = sightings.map(({ plan }) => plan);
  const failing = runs.filter(({ result }) => isFailing(result));
  for (const plan of [...new Set([...suspects, ...failing])].slice(0, FILES_TO_LOOK_UP)) {
    const { old: replay, result } = plan;
    const now = { root: options.root, module: options.games.withId(replay.game.id).module };
    const names = sightings.map(({ breach }) => ruleName(renamedRule(breach.rule, reversed(renamesOf(plan)))));
    const starts = [...sightings.map(({ replay }) => replay), ...runs.map(({ old }) => old), ...others];
    const request = { runs: [...new Set(starts)], names, seconds: Math.min(options.seconds, SECONDS_ON_OLD_CODE) };
    try {
      const { side, copy } = await findBaseline({ file: result.file, replay, now, checkouts }, quiet);
      const { value } = await quiet.runner.call(provokeTask, { module: side.module }, request);
      const broken = sightings.filter((_, index) => value?.includes(names[index])).map(({ breach }) => breach.name);
      return value && { revision: copy.name, broken };
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
    }
  }
  return undefined;
}

/** Inputs that no fixture has yet go where other failing runs do. */
function keepRun({ rule }: LinedBreach, replay: Replay, { root, dryRun }: UpdateOptions): string | undefined {
  if (dryRun) return undefined;
  const [stem, text] = [join(root, FAILURES_FOLDER, slug([replay.game.id, rule.path], 56)), encodeReplay(replay)];
  return firstReplayName(stem, (file) => keepReplay(file, text));
}

function heldBack(plan: Plan): Plan {
  if (!plan.next || !isRunPlan(plan)) return plan;
  const { file, before, side } = plan.result;
  return { result: { file, ok: false, status: "held-back", before, side }, old: plan.old };
}

function carriedOver(plan: Plan, excused: readonly string[]): Plan {
  const fresh = plan.next?.replay;
  if (!fresh?.expected.observed) return plan;
  const [tested, broken] = [TESTED, BROKEN].map((mark) => namesIn(plan.old, mark, renamesOf(plan)));
  const observed = withMarks(fresh.expected.observed, new Set(tested), new Set([...broken, ...excused]));
  const replay = { ...fresh, expected: { ...fresh.expected, observed } };
  return { ...plan, next: { text: encodeReplay(replay), replay } };
}

function namesIn(replay: Replay | undefined, mark: string, renames: Renames = []): string[] {
  return rulesMarked(replay?.expected.observed, mark).map((rule) => ruleName(renamedRule(rule, renames)));
}

function isRunPlan(plan: Plan): plan is RunPlan {
  return plan.old !== undefined && "before" in plan.result;
}

/** A file whose run only lacks what it claims does not count. */
function isFailing({ before: { status, divergence, faults } }: RunUpdate): boolean {
  return status === "broken" ? divergence !== undefined || faults.length > 0 : status !== "passed";
}

function renamesOf(plan: Plan): Renames {
  return (isRunPlan(plan) && plan.result.before.fields?.renamed) || [];
}

function reversed(renames: Renames): Renames {
  return renames.map(({ from, to }) => ({ from: to, to: from }));
}

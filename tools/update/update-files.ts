/** Plans every file, holds each game's fixtures to what they prove together, and only then writes. */
import pLimit from "p-limit";
import type { Replay } from "../../src/replay/index.ts";
import { claimsOf } from "../../src/replay/internal.ts";
import { refuseWithNearest, show, unlessThrows } from "../../src/values/internal.ts";
import { findReplays } from "../host/files/find-replays.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import { replaceReplay } from "../host/files/replay-output.ts";
import type { SpreadFlags } from "../host/flags/process-options.ts";
import { asOneStep, showProgress } from "../host/terminal/progress.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { keepRules, knownRules } from "./keep-rules.ts";
import { planFile } from "./plan-file.ts";
import type { BrokenRule, Plan, UpdateOptions, UpdateResult } from "./result.ts";

export async function updateFiles(
  files: readonly string[],
  folder: string,
  options: UpdateOptions & SpreadFlags,
): Promise<{ results: UpdateResult[]; rules: BrokenRule[] }> {
  if (options.accept.length > 0) await checkAccepted(files, otherFixtures(folder, files), options);
  using progress = await showProgress(files.length, ", {duration_formatted}");
  function plan(file: string, events: readonly string[] = []): Promise<Plan> {
    if (events.length > 0) progress.addStep();
    return asOneStep(progress, options.seconds, () => planFile({ file, options, events }));
  }
  const plans = await pLimit(options.jobs).map(files, (file) => plan(file));
  const isSettled = plans.every(({ result, next }) => result.ok && !next);
  const others = isSettled ? [] : otherFixtures(folder, files);
  const rules: BrokenRule[] = [];
  const final = new Map<string, Plan>();
  for (const id of new Set(plans.map(({ old }) => old?.game.id))) {
    const ofGame = plans.filter(({ old }) => old?.game.id === id);
    const rest = others.filter(({ game }) => game.id === id);
    const kept = options.force
      ? ofGame
      : await keepEvents(ofGame, rest, options.accept, ({ result }, events) => plan(result.file, events));
    const watched = await keepRules(kept, rest, options);
    rules.push(...watched.rules);
    for (const settled of watched.plans) final.set(settled.result.file, settled);
  }
  const results = plans.map(({ result: { file } }) => {
    const { result, next } = final.get(file) as Plan;
    try {
      if (next && !options.dryRun) replaceReplay(file, next.text);
      return result;
    } catch (error) {
      return refusal(file, error);
    }
  });
  return { results, rules };
}

const eventsOf = (replay: Replay | undefined): string[] => Object.keys(replay?.summary?.events ?? {});

/**
 * Together, a game's fixtures go on reaching every type of event that they reached.
 * `plans` are of one game, and `others` are its fixtures that are not being updated. Where an event would be lost, the
 * fixture that had most of it is planned again, with that event among its goals. If that fails, the file stays as it is.
 */
async function keepEvents(
  plans: readonly Plan[],
  others: readonly Replay[],
  mayLose: readonly string[],
  planAgain: (plan: Plan, events: readonly string[]) => Promise<Plan>,
): Promise<Plan[]> {
  const now = [...plans];
  const asked = plans.map((): string[] => []);
  const reachedBut = (index = -1): Set<string> =>
    new Set(
      [...others, ...now.map((plan, at) => (at === index ? undefined : (plan.next?.replay ?? plan.old)))].flatMap(
        eventsOf,
      ),
    );
  const needed = new Set(plans.flatMap(({ old }) => eventsOf(old)).filter((type) => !mayLose.includes(type)));
  for (;;) {
    const reached = reachedBut();
    const lost = [...needed].find((type) => !reached.has(type));
    if (lost === undefined) return now;
    const counts = plans.map(({ old }) => old?.summary?.events[lost] ?? 0);
    const index = counts.indexOf(Math.max(...counts));
    if (asked[index].includes(lost)) throw new Error(`a run that was found with the event ${lost} does not have it`);
    // It must also hold on to whatever it alone has.
    const elsewhere = reachedBut(index);
    const its = [...eventsOf(plans[index].old), ...eventsOf(now[index].next?.replay)];
    asked[index] = [...new Set([...asked[index], ...its.filter((type) => needed.has(type) && !elsewhere.has(type))])];
    now[index] = await planAgain(plans[index], asked[index]);
  }
}

/** A name that is misspelled would accept nothing, and say nothing. It is refused before any search. */
async function checkAccepted(
  files: readonly string[],
  others: readonly Replay[],
  options: UpdateOptions & SpreadFlags,
): Promise<void> {
  const namesIn = (replays: readonly Replay[]): string[] =>
    replays.flatMap((replay) => [...claimsOf(replay), ...eventsOf(replay)]);
  const stored = replaysIn(files);
  const known = [...namesIn(stored), ...knownRules([], [...stored, ...others])];
  if (options.accept.every((name) => known.includes(name))) return;
  // Only a plan knows today's names and lines, and what a merge conflict holds.
  const brief = { ...options, runner: options.runner.quietly, seconds: 0, dryRun: true };
  const plans = await pLimit(options.jobs).map(files, (file) => planFile({ file, options: brief, events: [] }));
  known.push(...namesIn(plans.flatMap(({ old }) => old ?? [])), ...knownRules(plans, others));
  for (const { result } of plans)
    if ("code" in result) known.push(...(result.code?.claims.map(({ now }) => now) ?? []));
  const unknown = options.accept.find((name) => !known.includes(name));
  if (unknown !== undefined)
    refuseWithNearest(`--accept ${show(unknown)} names nothing that these fixtures prove`, unknown, known);
}

function otherFixtures(folder: string, files: readonly string[]): Replay[] {
  const all = unlessThrows(() => findReplays([], folder)) ?? [];
  return replaysIn(all.filter((file) => !files.includes(file)));
}

/** One that cannot be read reaches nothing, which only asks more of the rest. */
function replaysIn(files: readonly string[]): Replay[] {
  return files.flatMap((file) => unlessThrows(() => readReplayOrSave(file).replay) ?? []);
}

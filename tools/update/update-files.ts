/** Plans every file, holds each game's fixtures to what they prove together, and only then writes. */
import pLimit from "p-limit";
import type { Replay } from "../../src/replay/index.ts";
import { claimsOf } from "../../src/replay/internal.ts";
import { refuseWithNearest, show, unlessThrows } from "../../src/values/internal.ts";
import { findReplays } from "../host/files/find-replays.ts";
import { readReplayOrSave } from "../host/files/replay-or-save.ts";
import { replaceReplay } from "../host/files/replay-output.ts";
import type { SpreadFlags } from "../host/flags/batch.ts";
import type { Games } from "../host/project/games.ts";
import { asOneStep, showProgress } from "../host/terminal/progress.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { keepEvents } from "./keep-events.ts";
import { keepRules, knownRules } from "./keep-rules.ts";
import { planFile } from "./plan-file.ts";
import type { BrokenRule, Plan, UpdateOptions, UpdateResult } from "./result.ts";

export async function updateFiles(
  files: readonly string[],
  folder: string,
  games: Games,
  options: UpdateOptions & SpreadFlags,
): Promise<{ results: UpdateResult[]; rules: BrokenRule[] }> {
  using progress = await showProgress(files.length, ", {duration_formatted}");
  function plan(file: string, events: readonly string[] = []): Promise<Plan> {
    if (events.length > 0) progress.addStep();
    return asOneStep(progress, options.seconds, () => planFile({ file, games, options, events }));
  }
  const plans = await pLimit(options.jobs).map(files, (file) => plan(file));
  const isSettled = options.accept.length === 0 && plans.every(({ result, next }) => result.ok && !next);
  const others = isSettled ? [] : otherFixtures(folder, files);
  checkAccepted(options.accept, plans, others);
  const rules: BrokenRule[] = [];
  const final = new Map<string, Plan>();
  for (const id of new Set(plans.map(({ old }) => old?.game.id))) {
    const ofGame = plans.filter(({ old }) => old?.game.id === id);
    const rest = others.filter(({ game }) => game.id === id);
    const kept = options.force
      ? ofGame
      : await keepEvents(ofGame, rest, options.accept, ({ result }, events) => plan(result.file, events));
    const watched = await keepRules(kept, rest, games, options);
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

/** A name that is misspelled would accept nothing, and say nothing. */
function checkAccepted(names: readonly string[], plans: readonly Plan[], others: readonly Replay[]): void {
  if (names.length === 0) return;
  const proven = plans.flatMap(({ old }) => (old ? [...claimsOf(old), ...Object.keys(old.summary?.events ?? {})] : []));
  const known = [...proven, ...knownRules(plans, others)];
  for (const { result } of plans)
    if ("code" in result) known.push(...(result.code?.claims.map(({ now }) => now) ?? []));
  for (const name of names)
    if (!known.includes(name))
      refuseWithNearest(`--accept ${show(name)} names nothing that these fixtures prove`, name, known);
}

/** One that cannot be read reaches nothing, which only asks more of the rest. */
function otherFixtures(folder: string, files: readonly string[]): Replay[] {
  const all = unlessThrows(() => findReplays([], folder)) ?? [];
  return all.flatMap((file) => (files.includes(file) ? [] : (unlessThrows(() => readReplayOrSave(file).replay) ?? [])));
}

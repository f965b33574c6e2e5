/** What one file becomes: a replay, a save, or the two sides of a merge conflict. */

import stringify from "fast-json-stable-stringify";
import { decodeReplay, type Replay, type TimedAction } from "../../src/replay/index.ts";
import { claimsOf } from "../../src/replay/internal.ts";
import { type Sides, sidesOf } from "../host/files/conflict.ts";
import { isReplayText } from "../host/files/find-replays.ts";
import { readText } from "../host/files/read.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { headerDifferences } from "../host/revisions/unshared.ts";
import { actionWords, valueWords } from "../host/terminal/differences.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { number } from "../host/terminal/words.ts";
import { type Context, planRun } from "./plan-run.ts";
import type { Plan } from "./result.ts";
import { updateSave } from "./update-save.ts";

const SIDES = ["ours", "theirs"] as const;

export async function planFile(context: Context): Promise<Plan> {
  const { file, options } = context;
  try {
    const text = readText(file);
    const sides = isReplayText(text) ? sidesOf(file, text) : undefined;
    if (sides) return await resolveConflict(sides, context);
    const { replay, save } = readFixture(file, text);
    if (replay) return await planRun(replay, context);
    return { result: await updateSave(options.games.withId(save.game.id), { file, save }, options) };
  } catch (error) {
    return { result: refusal(file, error) };
  }
}

/** Each side must pass as an update of its own, and the run that stays must prove what both do. */
async function resolveConflict(texts: Sides<string>, context: Context): Promise<Plan> {
  const { file, options } = context;
  const sides = texts.map((text, index) => {
    const side = decodeReplay(text);
    if (side.ok) return side.value;
    throw new UsageError(`it has a merge conflict, and "${SIDES[index]}" cannot be read: ${side.error.message}`);
  });
  const plans: Plan[] = [];
  const plan = (side: Replay): Promise<Plan> => planRun(side, { ...context, mustWrite: true });
  for (const side of sides) plans.push(await plan(side));
  const [ours, theirs] = plans.map(({ next }) => next);
  const haveOldInputs = plans.every(hasOldInputs);
  // One branch may have renumbered the entities in the inputs, which an update does to the other side too.
  const differences =
    ours && theirs && haveOldInputs
      ? inputDifferences(ours.replay, theirs.replay)
      : inputDifferences(sides[0], sides[1]);
  const hasOtherInputs = differences.length > 0;
  // Neither flag holds a run to its claims, and only those make one run as good as the other.
  if (hasOtherInputs && (options.force || options.refactor || !haveOnePoint(sides[0], sides[1])))
    return { result: { file, ok: false, status: "inputs-differ", differences } };
  const index = sideToKeep(plans);
  const both = [...new Set(plans.flatMap(({ next }) => next?.replay.proves ?? []))];
  const lacksSome = plans[index].next && !both.every((claim) => plans[index].next?.replay.proves?.includes(claim));
  const chosen = lacksSome ? await plan({ ...sides[index], proves: both }) : plans[index];
  const { result, next } = chosen;
  if (!("before" in result)) return chosen;
  const resolved = next && ({ status: "resolved", hasOtherInputs } as const);
  const old = hasOtherInputs ? withEventsOf(sides[1 - index], sides[index]) : sides[index];
  return { ...chosen, result: { ...result, ...resolved, side: SIDES[index] }, old };
}

function hasOldInputs({ result }: Plan): boolean {
  return "kept" in result && result.kept?.by === "inputs";
}

function haveOnePoint(ours: Replay, theirs: Replay): boolean {
  const [left, right] = [ours, theirs].map((side) => new Set(claimsOf(side)));
  return startDifferences(ours, theirs).length === 0 && Bun.deepEquals(left, right);
}

/** One that fails, as that is to be told. Else one that needed no new inputs, and else the longer. */
function sideToKeep([ours, theirs]: readonly Plan[]): number {
  if (!ours.next || !theirs.next) return ours.next ? 1 : 0;
  if (hasOldInputs(ours) !== hasOldInputs(theirs)) return hasOldInputs(ours) ? 0 : 1;
  return theirs.next.replay.length > ours.next.replay.length ? 1 : 0;
}

/** The fixtures must go on reaching the events of the run that goes, too. */
function withEventsOf(other: Replay, { summary, ...kept }: Replay): Replay {
  return { ...kept, summary: summary && { ...summary, events: { ...other.summary?.events, ...summary.events } } };
}

/** How the inputs of two sides differ in all but the actions, in words. */
function startDifferences(ours: Replay, theirs: Replay): string[] {
  // An update lengthens a run whose ending has moved later, so only an open run's length was chosen.
  const isOpen = !ours.expected.outcome && !theirs.expected.outcome;
  const headers = [ours, theirs].map(({ game, tickRate, seed, level, config, length }) => {
    return { game: game.id, "tick rate": tickRate, seed, level, config, ...(isOpen && { length }) };
  });
  const lines = headerDifferences(headers).map(
    ({ field, a, b }) => `${field}: ours ${valueWords(a)}, theirs ${valueWords(b)}`,
  );
  if (stringify(ours.start) !== stringify(theirs.start)) lines.push("they start from different states");
  return lines;
}

function inputDifferences(ours: Replay, theirs: Replay): string[] {
  const lines = startDifferences(ours, theirs);
  const longer = ours.actions.length > theirs.actions.length ? ours : theirs;
  const at = longer.actions.findIndex(
    (_, index) => stringify(ours.actions[index]) !== stringify(theirs.actions[index]),
  );
  if (at >= 0)
    lines.push(`first action that differs: ours ${timed(ours.actions[at])}, theirs ${timed(theirs.actions[at])}`);
  return lines;
}

function timed(action: TimedAction | undefined): string {
  return action ? `${actionWords(action)} at tick ${number(action.tick)}` : "none";
}

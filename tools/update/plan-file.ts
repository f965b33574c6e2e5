/** What one file becomes: a replay, a save, or the two sides of a merge conflict. */
import { decodeReplay } from "../../src/replay/index.ts";
import { type Sides, sidesOf } from "../host/files/conflict.ts";
import { isReplayText } from "../host/files/find-replays.ts";
import { readText } from "../host/files/read.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { inputDifferences } from "./input-differences.ts";
import { type Context, planRun } from "./plan-run.ts";
import type { Plan } from "./result.ts";
import { updateSave } from "./update-save.ts";

const SIDES = ["ours", "theirs"] as const;

export async function planFile(context: Context): Promise<Plan> {
  const { file, games, options } = context;
  try {
    const text = readText(file);
    const sides = isReplayText(text) ? sidesOf(file, text) : undefined;
    if (sides) return await resolveConflict(sides, context);
    const { replay, save } = readFixture(file, text);
    if (replay) return await planRun(replay, context);
    return { result: await updateSave(games.withId(save.game.id), { file, save }, options) };
  } catch (error) {
    return { result: refusal(file, error) };
  }
}

/** Each side must pass as an update of its own, and both must come to the same inputs. */
async function resolveConflict(texts: Sides<string>, context: Context): Promise<Plan> {
  const { file } = context;
  const sides = texts.map((text, index) => {
    const side = decodeReplay(text);
    if (side.ok) return side.value;
    throw new UsageError(`it has a merge conflict, and "${SIDES[index]}" cannot be read: ${side.error.message}`);
  });
  const plans: Plan[] = [];
  for (const side of sides) plans.push(await planRun(side, { ...context, isInConflict: true }));
  const [ours, theirs] = plans.map(({ next }) => next);
  const haveOldInputs = plans.every(({ result }) => "kept" in result && result.kept?.by === "inputs");
  // One branch may have renumbered the entities in the inputs, which an update does to the other side too.
  const differences =
    ours && theirs && haveOldInputs
      ? inputDifferences(ours.replay, theirs.replay)
      : inputDifferences(sides[0], sides[1]);
  if (differences.length > 0) return { result: { file, ok: false, status: "inputs-differ", differences } };
  const index = ours && (!theirs || theirs.replay.length > ours.replay.length) ? 1 : 0;
  const { result, old, next } = plans[index];
  if (!("before" in result)) return plans[index];
  return { result: { ...result, ...(next && { status: "resolved" }), side: SIDES[index] }, old, next };
}

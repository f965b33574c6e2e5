/**
 * In a fresh process: a replay's actions, without the intents whose number has fallen out of its range, as the last slot does
 * when a hand gets smaller. That is tuning. Any other input that no longer fits needs a migration.
 */
import type { Game } from "../../src/core/index.ts";
import type { Replay, TimedAction } from "../../src/replay/index.ts";
import { attempt } from "../../src/values/internal.ts";
import { defineTask } from "../host/runner/task.ts";

export default defineTask(import.meta.url, async (replay: Replay, { load }) => {
  const game = await load();
  return replay.actions.filter((action) => replay.game.version !== game.version || !isOutOfRange(game, action));
});

function isOutOfRange(game: Game, action: TimedAction): boolean {
  const intent = game.actions.find(({ name }) => name === action.name);
  if (action.type !== "intent" || intent?.kind !== "intent") return false;
  return intent.shape.namedFields.some(({ name, field }) => {
    const value = action.payload?.[name];
    return field.kind === "int" && Number.isInteger(value) && !attempt(() => field.toCell(value, name)).ok;
  });
}

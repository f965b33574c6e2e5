/** In a fresh process: makes up a run's input from the actions that the game declares. */
import { randomInputs } from "../../src/bots/internal.ts";
import { defineTask } from "../host/runner/task.ts";

const DEFAULT_SECONDS = 30;

export interface GenerateRequest {
  readonly seed: number;
  readonly ticks?: number;
}

export default defineTask(import.meta.url, async ({ seed, ticks }: GenerateRequest, { load }) => {
  const game = await load();
  return randomInputs(game, { seed, ticks: ticks ?? DEFAULT_SECONDS * game.tickRate });
});

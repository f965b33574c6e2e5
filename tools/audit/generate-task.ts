/** In a game's process: makes up a run's input from the actions that the game declares. */
import { randomInputs } from "../../src/bots/internal.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";

const DEFAULT_SECONDS = 30;

export interface GenerateRequest {
  readonly module: string;
  readonly seed: number;
  readonly ticks?: number;
}

export default defineTask(import.meta.url, async ({ module, seed, ticks }: GenerateRequest) => {
  const game = await loadGame(module);
  return randomInputs(game, { seed, ticks: ticks ?? DEFAULT_SECONDS * game.tickRate });
});

/** In a fresh process: makes up a run's input from the actions that the game declares, or from what a page listens to. */
import { fuzzRun, randomInputs } from "../../src/bots/internal.ts";
import { withAnswers } from "../host/page-runs/page-facts.ts";
import { defineTask, isPage } from "../host/runner/task.ts";

const DEFAULT_SECONDS = 30;

export interface GenerateRequest {
  readonly seed: number;
  readonly ticks?: number;
}

export default defineTask(import.meta.url, async ({ seed, ticks }: GenerateRequest, { module, load }) => {
  const game = await load();
  const run = { seed, ticks: ticks ?? DEFAULT_SECONDS * game.tickRate };
  if (!isPage(module)) return randomInputs(game, run);
  // A crash cuts the inputs short of the tick that has it.
  return withAnswers(game, { ...fuzzRun(game, { ...run, isLegalOnly: true }).inputs(), length: run.ticks });
});

/** In a fresh process: inputs to audit, where no replay gives them. */
import { fuzzRun, randomInputs } from "../../src/bots/internal.ts";
import type { Snapshot } from "../../src/core/index.ts";
import { restoreSim } from "../../src/core/internal.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { fail } from "../../src/values/internal.ts";
import { withAnswers } from "../host/page-runs/page-facts.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { defineTask, isPage } from "../host/runner/task.ts";
import { RUN_ON_SECONDS } from "../host/verify/verify-save.ts";

const DEFAULT_SECONDS = 30;

export interface GenerateRequest {
  readonly seed: number;
  readonly ticks?: number;
}

/** Makes up a run's input from the actions that the game declares, or from what a page listens to. */
export const generateTask = defineTask(import.meta.url, async ({ seed, ticks }: GenerateRequest, { module, load }) => {
  const game = await load();
  const run = { seed, ticks: ticks ?? DEFAULT_SECONDS * game.tickRate };
  if (!isPage(module)) return randomInputs(game, run);
  // A crash cuts the inputs short of the tick that has it.
  return withAnswers(game, { ...fuzzRun(game, { ...run, isLegalOnly: true }).inputs(), length: run.ticks });
});

/** The inputs of a run that goes on from a save, after its migrations, with no new input. */
export const runOnTask = defineTask(
  `${import.meta.url}#run-on`,
  async (save: Snapshot, { load }): Promise<ReplayInputs> => {
    const game = await load();
    const loaded = restoreSim(game, save);
    if (!loaded.ok) fail("bad-snapshot", `the save does not load: ${loaded.error.message}`);
    const start = loaded.value.snapshot();
    loaded.value.dispose();
    return {
      game: { id: game.id, version: game.version },
      tickRate: game.tickRate,
      seed: start.seed,
      level: start.level,
      config: start.config,
      start,
      length: RUN_ON_SECONDS * game.tickRate,
      actions: [],
      crash: null,
      recordedOn: THIS_ENGINE,
    };
  },
);

/** In a fresh process: the inputs of a run that goes on from a save, after its migrations, with no new input. */
import type { Snapshot } from "../../src/core/index.ts";
import { restoreSim } from "../../src/core/internal.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { fail } from "../../src/values/internal.ts";
import { THIS_ENGINE } from "../host/project/this-engine.ts";
import { defineTask } from "../host/runner/task.ts";
import { RUN_ON_SECONDS } from "../host/verify/verify-save.ts";

export default defineTask(import.meta.url, async (save: Snapshot, { load }): Promise<ReplayInputs> => {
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
});

/** In a fresh process: the state that a save loads as, after the game's migrations. */
import type { Snapshot } from "../../src/core/index.ts";
import { disposingAfter, readSnapshot } from "../../src/core/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import type { SaveRequest } from "../host/verify/save-task.ts";

export default defineTask(import.meta.url, async ({ file, save }: SaveRequest, { load }): Promise<Snapshot> => {
  const game = await load();
  return aboutFile(file, () => disposingAfter(readSnapshot(game, save), (sim) => sim.snapshot()));
});

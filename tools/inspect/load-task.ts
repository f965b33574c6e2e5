/** In a fresh process: the state that a save loads as, after the game's migrations. */
import { disposingAfter, readSnapshot } from "../../src/core/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import type { SaveRequest } from "../host/verify/save-task.ts";

export default defineTask(import.meta.url, async ({ file, save }: SaveRequest, { load }) => {
  const game = await load();
  return aboutFile(file, () => disposingAfter(readSnapshot(game, save), (sim) => ({ state: sim.snapshot() })));
});

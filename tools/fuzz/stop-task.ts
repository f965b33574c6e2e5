/** In a game's process: the replay of a generated run that hung or died, up to the tick that did not finish. */

import { fuzzRun, type RandomRun } from "../../src/bots/internal.ts";
import { type Crash, encodeReplay } from "../../src/replay/index.ts";
import { rerunReplay } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";

export interface StopRequest {
  readonly module: string;
  readonly run: RandomRun;
  readonly crash: Crash;
}

export default defineTask(import.meta.url, async ({ module, run, crash }: StopRequest): Promise<string | undefined> => {
  const game = await loadGame(module);
  const { ticks, inputs } = fuzzRun(game, { ...run, ticks: crash.tick - 1 }, { probes: [HEARTBEAT] });
  const replay =
    ticks === crash.tick - 1 ? rerunReplay(game, { ...inputs(), crash }, { probes: [HEARTBEAT] }).replay : undefined;
  return replay && encodeReplay(replay);
});

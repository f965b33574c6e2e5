/** In a game's process: one run of generated input. */

import { type FailingRun, fuzzRun, type RandomRun } from "../../src/bots/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";

export interface FuzzRequest {
  readonly module: string;
  readonly run: RandomRun;
  /** As `Date.now()` counts. */
  readonly deadline: number;
}

export default defineTask(
  import.meta.url,
  async (request: FuzzRequest): Promise<{ ticks: number; found?: FailingRun }> => {
    const search = { probes: [HEARTBEAT], isOutOfTime: () => Date.now() > request.deadline };
    const { ticks, fault, inputs } = fuzzRun(await loadGame(request.module), request.run, search);
    return { ticks, found: fault && { fault, inputs: { ...inputs(), length: fault.tick } } };
  },
);

/** In a game's process: one run of generated input. */
import { fuzzRun } from "../../src/bots/fuzz/fuzz-run.ts";
import type { RandomRun } from "../../src/bots/random-input.ts";
import type { FailingRun } from "../../src/replay/shrink/failing-run.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { loadGame } from "../project/games.ts";

export interface FuzzRequest {
  readonly module: string;
  readonly run: RandomRun;
  /** As `Date.now()` counts. */
  readonly deadline: number;
}

export default async function fuzzTask(request: FuzzRequest): Promise<{ ticks: number; found?: FailingRun }> {
  const watch = { probes: [HEARTBEAT], isOutOfTime: () => Date.now() > request.deadline };
  const { ticks, failure, inputs } = fuzzRun(await loadGame(request.module), request.run, watch);
  if (!failure) return { ticks };

  return { ticks, found: { failure, inputs: { ...inputs(), length: failure.tick } } };
}

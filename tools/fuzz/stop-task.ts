/** In a game's process: the replay of a generated run that hung or died, up to the tick that did not finish. */
import { fuzzRun } from "../../src/bots/fuzz/fuzz-run.ts";
import type { RandomRun } from "../../src/bots/random-input.ts";
import { encodeReplay } from "../../src/replay/file/encode.ts";
import type { Crash } from "../../src/replay/replay.ts";
import { toReplay } from "../../src/replay/shrink/failing-run.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { loadGame } from "../project/games.ts";

export interface StopRequest {
  readonly module: string;
  readonly run: RandomRun;
  readonly crash: Crash;
}

export default async function stopTask({ module, run, crash }: StopRequest): Promise<string | undefined> {
  const game = await loadGame(module);
  const { ticks, inputs } = fuzzRun(game, { ...run, ticks: crash.tick - 1 }, { probes: [HEARTBEAT] });
  const replay = ticks === crash.tick - 1 ? toReplay(game, { ...inputs(), crash }, [HEARTBEAT]) : undefined;
  return replay && encodeReplay(replay);
}

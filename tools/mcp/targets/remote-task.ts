/** In a game's process: holds one run from request to request. The first request must be a `start`. */

import type { SimOptions } from "../../../src/core/index.ts";
import { startSimulation } from "../../../src/core/internal.ts";
import { startFlightRecorder } from "../../../src/replay/index.ts";
import { HEARTBEAT } from "../../host/processes/heartbeat.ts";
import { defineTask, THIS_ENGINE } from "../../host/processes/task.ts";
import { loadGame } from "../../host/project/load-game.ts";
import type { RemoteReply, RemoteRequest } from "../remote/messages.ts";
import { createRemote, type Remote } from "../remote/remote.ts";
import { DEFAULT_SEED } from "../remote/start-and-rewind.ts";

let remote: Remote | undefined;

export default defineTask(
  import.meta.url,
  async (task: { module: string; request: RemoteRequest }): Promise<RemoteReply> => {
    remote ??= await openRemote(task.module, task.request);
    return remote(task.request);
  },
);

async function openRemote(module: string, first: RemoteRequest): Promise<Remote> {
  const { seed = DEFAULT_SEED, level, config } = first.type === "start" ? first : {};
  const sim = startSimulation(await loadGame(module), { seed, level, config } as SimOptions, [HEARTBEAT]);
  const { replay } = startFlightRecorder(sim, { recordedOn: THIS_ENGINE });
  return createRemote({ sim, replay, now: () => performance.now() });
}

/** In a game's process: holds one run from request to request. The first request must be a `start`. */

import type { Game, SimOptions } from "../../../src/core/index.ts";
import { startSimulation } from "../../../src/core/internal.ts";
import { startFlightRecorder } from "../../../src/replay/index.ts";
import type { RemoteReply, RemoteRequest } from "../../host/agent/remote/messages.ts";
import { createRemote, type Remote } from "../../host/agent/remote/remote.ts";
import { DEFAULT_SEED } from "../../host/agent/remote/start-and-rewind.ts";
import { THIS_ENGINE } from "../../host/project/this-engine.ts";
import { defineTask } from "../../host/runner/task.ts";
import { located } from "../../host/terminal/stack.ts";

let remote: Remote | undefined;

export default defineTask(import.meta.url, async (request: RemoteRequest, { load }): Promise<RemoteReply> => {
  remote ??= openRemote(await load(), request);
  return remote(request);
});

function openRemote(game: Game, first: RemoteRequest): Remote {
  const { seed = DEFAULT_SEED, level, config } = first.type === "start" ? first : {};
  const sim = startSimulation(game, { seed, level, config } as SimOptions);
  const { replay } = startFlightRecorder(sim, { recordedOn: THIS_ENGINE });
  return createRemote({ sim, replay, lineOf: (stack) => located({ stack }).at });
}

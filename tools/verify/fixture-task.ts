/** In a fresh process: the text of a replay with what a fixture needs added. */

import { encodeReplay, type Replay } from "../../src/replay/index.ts";
import { makeFixtureUnder } from "../../src/replay/internal.ts";
import { beat, HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { withBuild } from "../host/project/build.ts";
import { loadGame } from "../host/project/load-game.ts";

export default defineTask(
  import.meta.url,
  async ({ module, replay }: { module: string; replay: Replay }): Promise<string> => {
    const fixture = makeFixtureUnder([HEARTBEAT], await loadGame(module), replay);
    beat();
    return encodeReplay(withBuild(fixture, module, replay.build));
  },
);

/** In a fresh process: the text of a replay with what a fixture needs added. */

import { encodeReplay, makeFixture, type Replay } from "../../../src/replay/index.ts";
import { withBuild } from "../project/build.ts";
import { beat } from "../runner/heartbeat.ts";
import { defineTask } from "../runner/task.ts";

export default defineTask(import.meta.url, async (replay: Replay, { module, load }): Promise<string> => {
  const fixture = makeFixture(await load(), replay);
  beat();
  return encodeReplay(withBuild(fixture, module, replay.build));
});

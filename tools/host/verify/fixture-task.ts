/** In a fresh process: the text of a replay with what a fixture needs added. */

import { encodeReplay, type Replay } from "../../../src/replay/index.ts";
import { fixtureOf } from "../page-runs/page-facts.ts";
import { withBuild } from "../project/build.ts";
import { beat } from "../runner/heartbeat.ts";
import { defineTask } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { addClaims } from "./add-claims.ts";

interface FixtureRequest extends Replay {
  /** Claims to add. If the run does not prove one, the task is refused. */
  readonly alsoProves?: readonly string[];
}

export default defineTask(import.meta.url, async (request: FixtureRequest, { module, load }): Promise<string> => {
  const { alsoProves = [], ...replay } = request;
  const game = await load();
  const fixture = await addClaims(
    game,
    module,
    { ...fixtureOf(game, replay), recordedOn: replay.recordedOn },
    alsoProves,
  );
  if ("unproven" in fixture) throw new UsageError(fixture.unproven.join("\n"));
  beat();
  return encodeReplay(withBuild(fixture, module, replay.build));
});

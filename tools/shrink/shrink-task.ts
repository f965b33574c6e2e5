/** In a fresh process: finds how some inputs fail, shrinks them until the deadline, and gives the text of their replay. */

import { findFault, type Shrunk, shrink } from "../../src/bots/internal.ts";
import { encodeReplay, type ReplayInputs } from "../../src/replay/index.ts";
import { makeFixtureUnder, rerunReplay, withSameEntities } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { withBuild } from "../host/project/build.ts";
import { loadGame } from "../host/project/load-game.ts";
import { signatureOf } from "./signature.ts";

export interface ShrinkRequest {
  readonly module: string;
  readonly inputs: ReplayInputs;
  /** As `Date.now()` counts. With one that has passed, the inputs are only cut off where they fail. */
  readonly deadline: number;
}

export interface ShrinkReply extends Shrunk {
  /** Absent if `setup` throws. */
  readonly text?: string;
}

export default defineTask(import.meta.url, async (request: ShrinkRequest): Promise<ShrinkReply | undefined> => {
  const { module, deadline } = request;
  const game = await loadGame(module);
  const probes = [HEARTBEAT];
  const inputs = withSameEntities(game, request.inputs, probes);
  // A replay of a crash is about that crash, even if a NaN or a broken invariant comes first.
  const crash = inputs.crash ? findFault(game, inputs, { probes, crashesOnly: true }) : undefined;
  const run = crash ?? findFault(game, inputs, { probes });
  if (!run) return undefined;
  const crashesOnly = run.fault.kind === "crash";
  const shrunk = shrink(game, run, { probes, crashesOnly, signatureOf, isOutOfTime: () => Date.now() > deadline });
  const { replay } = rerunReplay(game, shrunk.inputs, { probes });
  return { ...shrunk, text: replay && encodeReplay(withBuild(makeFixtureUnder(probes, game, replay), module)) };
});

/** In a fresh process: finds how some inputs fail, shrinks them until the deadline, and gives the text of their replay. */
import { encodeReplay } from "../../src/replay/file/encode.ts";
import type { ReplayInputs } from "../../src/replay/replay.ts";
import { findFailure, toReplay } from "../../src/replay/shrink/failing-run.ts";
import { type Shrunk, shrink } from "../../src/replay/shrink/shrink.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { loadGame } from "../project/games.ts";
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

export default async function shrinkTask(request: ShrinkRequest): Promise<ShrinkReply | undefined> {
  const { module, inputs, deadline } = request;
  const game = await loadGame(module);
  const probes = [HEARTBEAT];
  // A replay of a crash is about that crash, even if a NaN or a broken invariant comes first.
  const crash = inputs.crash ? findFailure(game, inputs, { probes, crashesOnly: true }) : undefined;
  const run = crash ?? findFailure(game, inputs, { probes });
  if (!run) return undefined;
  const crashesOnly = run.failure.kind === "crash";
  const shrunk = shrink(game, run, { probes, crashesOnly, signatureOf, isOutOfTime: () => Date.now() > deadline });
  const replay = toReplay(game, shrunk.inputs, probes);
  return { ...shrunk, text: replay && encodeReplay(replay) };
}

/** In a fresh process: gives the state at one tick of a replay, or the one that a save loads as after the game's migrations. */

import type { GameEvent, Snapshot } from "../../src/core/index.ts";
import { disposingAfter, readSnapshot } from "../../src/core/internal.ts";
import { ComparedPlayback, checkRenumbered, recordedTrace } from "../../src/replay/internal.ts";
import { toPortable } from "../../src/values/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import type { SaveRequest } from "../host/verify/verify-save.ts";
import type { VerifyRequest } from "../host/verify/verify-task.ts";

export interface StateAtTick {
  readonly state: Snapshot;
  readonly hash: string;
  readonly events: readonly GameEvent[];
  /** Set if the current code leaves the recording at or before the tick shown. */
  readonly divergedAt?: number;
}

type Request = (VerifyRequest & { readonly at: number }) | SaveRequest;

export default defineTask(import.meta.url, async (request: Request, { load }) => {
  const game = await load();
  return aboutFile(request.file, (): Partial<StateAtTick> => {
    if ("save" in request)
      return disposingAfter(readSnapshot(game, request.save), (sim) => ({ state: sim.snapshot() }));
    const run = new ComparedPlayback(checkRenumbered(game, request.replay), recordedTrace(request.replay));
    const { sim, divergedAt } = run.finish(request.at).orThrow();
    const events = sim.events().map((event) => ({ ...event, payload: toPortable(event.payload) }));
    return { state: { ...sim.reader.snapshot(), pending: [] }, hash: sim.hash(), events, divergedAt };
  });
});

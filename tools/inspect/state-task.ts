/** In a fresh process: plays a replay to one tick, and gives the state there. */

import type { GameEvent, Snapshot } from "../../src/core/index.ts";
import { ComparedPlayback, checkInputs, recordedTrace, withSameEntities } from "../../src/replay/internal.ts";
import { toPortable, unwrap } from "../../src/values/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import type { VerifyRequest } from "../host/verify/verify-task.ts";

export interface StateAtTick {
  readonly state: Snapshot;
  readonly hash: string;
  readonly events: readonly GameEvent[];
  /** Set if the current code leaves the recording at or before the tick shown. */
  readonly divergedAt?: number;
}

export default defineTask(
  import.meta.url,
  async ({ file, replay, at }: VerifyRequest & { readonly at: number }, { load }) => {
    const game = await load();
    return aboutFile(file, (): StateAtTick => {
      const run = new ComparedPlayback(
        unwrap(checkInputs(game, withSameEntities(game, replay))),
        recordedTrace(replay),
      );
      const { sim, divergedAt } = run.finish(at).orThrow();
      const events = sim.events().map((event) => ({ ...event, payload: toPortable(event.payload) }));
      return { state: { ...sim.reader.snapshot(), pending: [] }, hash: sim.hash(), events, divergedAt };
    });
  },
);

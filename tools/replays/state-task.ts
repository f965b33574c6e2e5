/** In a fresh process: plays a replay to one tick, and gives the state there. */
import { unwrap } from "../../src/core/failure.ts";
import { toPortable } from "../../src/core/portable.ts";
import type { Snapshot } from "../../src/core/snapshot/snapshot.ts";
import type { GameEvent } from "../../src/core/state/journal.ts";
import { checkInputs } from "../../src/replay/checked-inputs.ts";
import { ComparedPlayback } from "../../src/replay/trace/compare.ts";
import { recordedTrace } from "../../src/replay/trace/trace.ts";
import { aboutFile } from "../files/read.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { defineTask } from "../processes/task.ts";
import { loadGame } from "../project/load-game.ts";
import type { VerifyRequest } from "./verify-task.ts";

export interface StateAtTick {
  readonly state: Snapshot;
  readonly hash: string;
  readonly events: readonly GameEvent[];
  /** Set if the current code leaves the recording at or before the tick shown. */
  readonly divergedAt?: number;
}

export default defineTask(
  import.meta.url,
  async ({ file, module, replay, at }: VerifyRequest & { readonly at: number }) => {
    const game = await loadGame(module);
    return aboutFile(file, (): StateAtTick => {
      const run = new ComparedPlayback(unwrap(checkInputs(game, replay)), recordedTrace(replay), {
        probes: [HEARTBEAT],
      });
      const { sim, divergedAt } = run.playTo(at).orThrow();
      const events = sim.events().map((event) => ({ ...event, payload: toPortable(event.payload) }));
      return { state: { ...sim.snapshot(), pending: [] }, hash: sim.hash(), events, divergedAt };
    });
  },
);

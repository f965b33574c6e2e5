/** Plays up to a tick and holds the run there. Called again with no request, it pauses in that tick, and plays to the end. */
import {
  ComparedPlayback,
  type CrashReport,
  checkRenumbered,
  PausableGame,
  recordedTrace,
} from "../../src/replay/internal.ts";
import { refuseWithNearest, show } from "../../src/values/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { VerifyRequest } from "../host/verify/verify-task.ts";

export interface DebugRequest extends VerifyRequest {
  readonly tick: number;
  readonly system?: string;
}

/** How far the run has come. */
export interface Reached {
  readonly tick: number;
  readonly divergedAt?: number;
  readonly crash?: CrashReport;
}

let playOn: () => Reached;

export default defineTask(import.meta.url, async (request: DebugRequest | undefined, { load }): Promise<Reached> => {
  if (!request) return playOn();
  const { file, replay, tick, system } = request;
  const pausable = new PausableGame(await load());
  const { game, systems } = pausable;
  if (system !== undefined && !systems.includes(system))
    refuseWithNearest(`the game has no system ${show(system)}`, system, systems);
  return aboutFile(file, () => {
    const inputs = checkRenumbered(game, replay);
    const begin = (): ComparedPlayback => new ComparedPlayback(inputs, recordedTrace(replay));
    // The first tick is `setup`, which runs as a playback begins.
    const held =
      tick > inputs.firstTick
        ? begin()
            .playTo(tick - 1)
            .orThrow()
        : undefined;
    if (held?.done) throw new UsageError(`this code ends the run at tick ${held.tick}, before tick ${tick}`);
    playOn = () => {
      pausable.due = { tick, system };
      const run = (held ?? begin()).finish();
      if (pausable.due && !run.error)
        throw new UsageError(
          `it never paused: ${system ? `${show(system)} did not run` : "no system ran"} in tick ${tick}`,
        );
      return { tick: run.tick, crash: run.trace.crash };
    };
    return { tick: tick - 1, divergedAt: held?.divergedAt };
  });
});

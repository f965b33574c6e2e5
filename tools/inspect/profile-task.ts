/** In a fresh process: times a replay's systems, and can sample their functions and lines too. */
import type { Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";
import {
  type CheckedInputs,
  ComparedPlayback,
  checkRenumbered,
  Playback,
  type Profile,
  recordedTrace,
  SystemTimes,
} from "../../src/replay/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import { UNREPEATABLE } from "../host/terminal/faults.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { RangeRequest } from "./questions.ts";

export const TIMED_PLAYS = 3;
const SAMPLE_MICROSECONDS = 100;

export interface RangeProfile extends Profile {
  /** The first and the last tick that were timed. */
  readonly from: number;
  readonly to: number;
}

export interface Profiled {
  readonly profile: RangeProfile;
  readonly samples?: Profiler.Profile;
  readonly divergedAt?: number;
}

export default defineTask(
  import.meta.url,
  async ({ file, replay, takesSamples, ...range }: RangeRequest & { takesSamples: boolean }, { load }) => {
    const game = await load();
    const inputs = aboutFile(file, () => checkRenumbered(game, replay));
    const profiled = aboutFile(file, (): Profiled => {
      // The only play that hashes is not timed, and so it also warms the engine up.
      const first = new ComparedPlayback(inputs, recordedTrace(replay));
      first.finish(Math.min(range.to, inputs.lastTick)).orThrow();
      const [from, to, hash] = [Math.max(range.from, inputs.firstTick + 1), first.tick, first.sim.hash()];
      if (from > to) throw new UsageError(`no tick is there to time: this run goes from ${inputs.firstTick} to ${to}`);
      const plays = Array.from({ length: TIMED_PLAYS }, () => {
        // `ticktape/portable` gives game code a `performance` of its own.
        const times = new SystemTimes(game, from, to, () => Bun.nanoseconds() / 1e6);
        const { sim } = new Playback(inputs, { probes: [times] }).finish(to).orThrow();
        if (sim.hash() !== hash) throw new UsageError(`${UNREPEATABLE}; ticktape audit looks for it`);
        return times;
      });
      const least = plays.reduce((times, other) => times.keepLeast(other));
      return { profile: { from, to, ...least.profile() }, divergedAt: first.divergedAt };
    });
    return takesSamples ? { ...profiled, samples: await sample(inputs, profiled.profile) } : profiled;
  },
);

async function sample(inputs: CheckedInputs, { from, to }: RangeProfile): Promise<Profiler.Profile> {
  const playback = new Playback(inputs).playTo(from - 1);
  const session = new Session();
  session.connect();
  await session.post("Profiler.enable");
  await session.post("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  await session.post("Profiler.start");
  playback.playTo(to);
  const { profile } = await session.post("Profiler.stop");
  playback.dispose();
  return profile;
}

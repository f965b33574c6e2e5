/** A replay's profile, measured in this browser. */
import type { Game } from "../../../../src/core/index.ts";
import { Playback, type Profile, SystemTimes, type Timeline } from "../../../../src/replay/internal.ts";
import { endingWith } from "../../../../src/values/internal.ts";
import { stepsTo } from "./slices.ts";

export const TIMED_PLAYS = 3;
const CLOCK_SAMPLES = 5;

export interface Timing extends Profile {
  readonly times: SystemTimes;
  /** By the tick less the first. */
  readonly tickMs: Float32Array;
  /** The least time that the browser's clock can tell from none. */
  readonly clockStepMs: number;
}

/** `ticktape/portable` covers `performance.now` with the sim's time while a system runs. */
function now(): number {
  return Performance.prototype.now.call(performance);
}

export function* timeInSteps(game: Game, { checkedInputs, firstTick, lastTick }: Timeline): Generator<void, Timing> {
  const plays = Array.from({ length: TIMED_PLAYS }, () => new SystemTimes(game, firstTick, lastTick, now));
  for (const probe of plays) {
    // A sim that is begun here keeps `setup` out of the times, where it would dwarf every tick.
    const run = new Playback(checkedInputs, { sim: checkedInputs.begin(), probes: [probe] });
    yield* endingWith(() => run.dispose(), stepsTo(run, lastTick));
  }
  const times = plays.reduce((least, other) => least.keepLeast(other));
  const clockStepMs = Math.min(...Array.from({ length: CLOCK_SAMPLES }, clockStep));
  return { ...times.profile(), times, tickMs: times.tickTimes(), clockStepMs };
}

function clockStep(): number {
  const began = now();
  let later = began;
  while (later === began) later = now();
  return later - began;
}

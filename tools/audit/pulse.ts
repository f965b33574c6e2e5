/**
 * Saying where a run is, before every system, takes a quarter of its time. So the runs that every audit makes say only
 * that they go on, and one that hangs or exits is made again to find the place.
 */
import type { Probe } from "../../src/core/internal.ts";
import { beat, HEARTBEAT } from "../host/processes/heartbeat.ts";
import type { Answer } from "../host/processes/supervise.ts";

/** Far below any timeout. */
const PULSE_NANOSECONDS = 10_000_000;

export interface Pulsed {
  /** Whether a hang or an exit must come with its tick and system. */
  readonly placesStops: boolean;
}

/** In the game's process. */
export function heartbeatFor(placesStops: boolean): Probe {
  if (placesStops) return HEARTBEAT;
  let due = 0;
  return {
    enter() {
      const now = Bun.nanoseconds();
      if (now < due) return;
      due = now + PULSE_NANOSECONDS;
      beat();
    },
  };
}

/** A stop that does not come again is still the answer, with no place. */
export async function placingStops<T>(run: (placesStops: boolean) => Promise<Answer<T>>): Promise<Answer<T>> {
  const answer = await run(false);
  return answer.stop ? { stop: (await run(true)).stop ?? answer.stop } : answer;
}

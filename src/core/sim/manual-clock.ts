/** A clock for a frame driver that moves only when it is told to. */
import { refuse } from "../values/expect.ts";

export interface ManualClock {
  /** Milliseconds so far. */
  (): number;
  advance(ms: number): void;
}

export function createManualClock(): ManualClock {
  let nowMs = 0;
  return Object.assign(() => nowMs, {
    advance(ms: number): void {
      nowMs += Number.isFinite(ms) ? ms : refuse("the argument of advance", "a finite number of milliseconds", ms);
    },
  });
}

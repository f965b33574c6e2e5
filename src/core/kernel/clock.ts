/** Game time as systems see it. It is state: it is hashed, saved and replayed. */
import { expectText, fail } from "../../values/internal.ts";

/** The name of the clock that `time` itself shows. */
export const GAME_CLOCK = "game";

export interface ClockDeclaration {
  readonly kind: "clock";
  readonly name: string;
}

/** Declares a clock whose scale is its own, so that it can run while the game's clock stands still. */
export function clock(name: string): ClockDeclaration {
  if (expectText(name, "the name of a clock") === GAME_CLOCK) {
    fail("bad-definition", `"${GAME_CLOCK}" is the clock that every game has; give yours another name`);
  }
  return Object.freeze({ kind: "clock", name });
}

export interface ReadonlyClock {
  /** 1 is normal speed, and 0 stands still. */
  readonly scale: number;
  /** Seconds per tick, times the scale. */
  readonly dt: number;
  /** Seconds on this clock. It is derived from integers, and so does not drift. */
  readonly elapsed: number;
  /** Whole ticks on this clock. */
  readonly now: number;
  /** How many whole ticks it moved in the tick that is running: 1 at normal speed, often 0 in slow motion. */
  readonly steps: number;
  /** A deadline `ticks` from now. Keep it in an `i32` field, as a timer or a cooldown. */
  after(ticks: number): number;
  /** Whether a deadline has come. A field that was never set holds 0, which always has. */
  reached(deadline: number): boolean;
  /** Whether it came in this very tick. */
  justReached(deadline: number): boolean;
}

export interface Clock extends ReadonlyClock {
  /** From 0 to 100. `dt` follows at once, and the clock moves at the new rate from the next tick. */
  setScale(scale: number): void;
}

export interface ReadonlyTime extends ReadonlyClock {
  /** The sim's tick: 0 in `setup`, then 1, 2, 3, whatever any scale is. */
  readonly tick: number;
  of(clock: ClockDeclaration): ReadonlyClock;
}

export interface Time extends Clock, ReadonlyTime {
  of(clock: ClockDeclaration): Clock;
}

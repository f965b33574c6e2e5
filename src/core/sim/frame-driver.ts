/** Turns a host's frames into ticks. It decides only when ticks run, so no pace can change a hash. */
import { expectFunction, expectObject, refuse } from "../../values/internal.ts";

const MAX_SPEED = 100;
const SMOOTHED_FRAMES = 8;
/** In ticks: how far two timestamps may be off between them, with the display still counted as in step. */
const WOBBLE = 0.3;
/** In ticks: how far outside its tick the sim may get before a display that is in step gains or loses one. */
const SLACK = 0.5;
/** In ticks: 144 frames of 1000 / 144 ms must make a second, though their sum falls a hair short. */
const ROUNDING = 1e-3;

export interface FrameDriverOptions {
  readonly sim: {
    readonly game: { readonly tickRate: number };
    readonly time: { readonly scale: number };
    step(): void;
  };
  /** Milliseconds, from any origin. In a page: `() => performance.now()`. */
  readonly clock: () => number;
  /** Runs one tick, in place of `sim.step()`. */
  readonly step?: () => void;
  /** The most real time that one frame makes up for. The rest is dropped. Default 0.25. */
  readonly maxCatchUpSeconds?: number;
}

export interface Frame {
  /** How many ticks this frame ran. */
  readonly ticks: number;
  /** From 0 to 1: where to draw, between the state before the last tick and the state now. 1 while paused. */
  readonly alpha: number;
  /**
   * Seconds for cosmetic motion: the smoothed frame time, times `speed` and the game's scale. While paused, one tick's
   * time for each step since the last frame, times the scale.
   */
  readonly delta: number;
}

export interface FrameDriver {
  readonly paused: boolean;
  /** From 0 to 100. It multiplies the ticks per second, and the game cannot tell. */
  speed: number;
  /** Runs the ticks that have come due. Call it once for each frame. */
  frame(): Frame;
  pause(): void;
  resume(): void;
  /** Pauses, and runs one tick at once. */
  stepOnce(): void;
}

export function createFrameDriver(options: FrameDriverOptions): FrameDriver {
  expectObject(options, "the options of createFrameDriver", ["sim", "clock", "step", "maxCatchUpSeconds"]);
  const { sim, clock, step = () => sim.step(), maxCatchUpSeconds = 0.25 } = options;
  expectFunction(sim?.step, "sim.step");
  expectFunction(clock, "clock");
  expectFunction(step, "step");
  if (!(Number.isFinite(maxCatchUpSeconds) && maxCatchUpSeconds > 0))
    refuse("maxCatchUpSeconds", "a finite number above 0", maxCatchUpSeconds);

  const { tickRate } = sim.game;
  const recentSeconds: number[] = [];
  let lastMs = readClock();
  let owedTicks = 0;
  let steppedSeconds = 0;
  let paused = false;
  let speed = 1;

  function readClock(): number {
    const ms = clock();
    return Number.isFinite(ms) ? ms : refuse("the clock's time", "a finite number of milliseconds", ms);
  }

  function takeSeconds(): number {
    const ms = readClock();
    const seconds = Math.max(ms - lastMs, 0) / 1000;
    lastMs = ms;
    // A stall says nothing about the display, and would show as a jump in the frames after it.
    if (seconds > maxCatchUpSeconds) return maxCatchUpSeconds;
    if (seconds > 0 && recentSeconds.push(seconds) > SMOOTHED_FRAMES) recentSeconds.shift();
    return seconds;
  }

  function smoothedSeconds(): number {
    const { length } = recentSeconds;
    return length === 0 ? 1 / tickRate : recentSeconds.reduce((sum, seconds) => sum + seconds) / length;
  }

  /** A display in step with the ticks gets the same number each frame. What that borrows stays owed, so none drifts. */
  function takeTicks(seconds: number): number {
    if (seconds === 0 || speed === 0) return 0;
    owedTicks += seconds * speed * tickRate;
    const perFrame = smoothedSeconds() * speed * tickRate;
    const steady = Math.round(perFrame);
    const isInStep = steady > 0 && Math.abs(perFrame - steady) * recentSeconds.length <= WOBBLE * speed;
    const left = owedTicks - steady;
    const fits = recentSeconds.length > 0 && left > -SLACK && left < 1 + SLACK;
    const due = isInStep && fits ? steady : Math.max(Math.floor(owedTicks + ROUNDING), 0);
    owedTicks -= due;
    return due;
  }

  return {
    get paused() {
      return paused;
    },
    get speed() {
      return speed;
    },
    set speed(value) {
      if (typeof value !== "number" || !(value >= 0 && value <= MAX_SPEED))
        refuse("speed", `a number from 0 to ${MAX_SPEED}`, value);
      speed = value;
    },
    frame() {
      const seconds = takeSeconds();
      const due = paused ? 0 : takeTicks(seconds);
      let ticks = 0;
      // A step may pause the driver, as a breakpoint does.
      for (; ticks < due && !paused; ticks++) step();
      const stepped = steppedSeconds;
      steppedSeconds = 0;
      if (paused) return { ticks, alpha: 1, delta: stepped };
      const delta = seconds === 0 ? 0 : smoothedSeconds() * speed * sim.time.scale;
      return { ticks, alpha: Math.min(Math.max(owedTicks, 0), 1), delta };
    },
    pause() {
      paused = true;
    },
    resume() {
      if (paused) lastMs = readClock();
      paused = false;
    },
    stepOnce() {
      paused = true;
      step();
      steppedSeconds += sim.time.scale / tickRate;
    },
  };
}

/** A clock for a frame driver that moves only when it is told to. */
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

/**
 * Which tick a client should show. It runs so far ahead of the relay that its own actions arrive just before their frame
 * closes. Every client does, so each is wrong about the others as often as they change their input, whoever is nearer.
 */
import { createFrameDriver, type Frame, type FrameDriver, type ReadonlySim } from "../../core/index.ts";
import type { RelayClock } from "./relay-clock.ts";

/** An error within this is left alone, so that a display in step with the ticks gets one in each frame. */
const TOLERANCE_MS = 8;
/** A tick runs up to a display's frame after it is due. */
const MARGIN_MS = 17 + TOLERANCE_MS;
/** An error is made good in about this time, by running a little faster or slower. */
const CORRECTION_MS = 500;
const [LEAST_SPEED, MOST_SPEED] = [0.5, 1.25];
/** A client that is further behind than this jumps, as it does at the start. */
const JUMP_MS = 100;

export interface PaceOptions {
  readonly prediction: number;
  readonly inputDelay: number;
}

export class Pace {
  /** It never goes back. */
  tick = 0;
  readonly #options: PaceOptions;
  readonly #clock: RelayClock;
  readonly #startedAtMs: number;
  readonly #tickMs: number;
  readonly #driver: FrameDriver;
  #nowMs: number;

  constructor(sim: ReadonlySim, options: PaceOptions, clock: RelayClock, startedAtMs: number, nowMs: number) {
    this.#options = options;
    this.#clock = clock;
    this.#startedAtMs = startedAtMs;
    this.#tickMs = 1000 / sim.game.tickRate;
    this.#nowMs = nowMs;
    const step = (): void => void this.tick++;
    this.#driver = createFrameDriver({ sim: { game: sim.game, time: sim.time, step }, clock: () => this.#nowMs });
  }

  /** The frame for actions that are sent now: that of `nextTick`, after the input delay, unless they would most likely miss it. */
  frameFor(nextTick: number, nowMs: number): number {
    const { usualArrivalMs, arrivalMs } = this.#clock;
    const wanted = nextTick + this.#options.inputDelay;
    return this.#ticksAt(nowMs + usualArrivalMs) <= wanted ? wanted : Math.ceil(this.#ticksAt(nowMs + arrivalMs));
  }

  /** Moves `tick` on, as far as the frames up to `received` allow. */
  frame(nowMs: number, received: number): Frame {
    const before = this.tick;
    this.#nowMs = nowMs;
    const { alpha, delta } = this.#driver.frame();
    const wanted = this.#wantedAt(nowMs);
    // The driver makes up for a long gap between frames, in which the confirmed run may have brought `tick` on already.
    this.tick = Math.min(this.tick, Math.max(before + 1, Math.ceil(wanted)));
    const behind = wanted - (this.tick + alpha);
    const jump = behind * this.#tickMs > (before === 0 ? 0 : JUMP_MS) ? Math.floor(behind) : 0;
    const behindMs = (behind - jump) * this.#tickMs;
    const speed = Math.abs(behindMs) < TOLERANCE_MS ? 1 : 1 + behindMs / CORRECTION_MS;
    this.#driver.speed = Math.min(Math.max(speed, LEAST_SPEED), MOST_SPEED);
    const due = this.tick + jump;
    this.tick = Math.min(due, received + this.#options.prediction);
    return { ticks: this.tick - before, alpha: this.tick < due ? 1 : alpha, delta };
  }

  /** Where the window of prediction is too short for the round trip, it stays back, and its actions wait longer. */
  #wantedAt(nowMs: number): number {
    const { prediction, inputDelay } = this.#options;
    const inTime = this.#ticksAt(nowMs + this.#clock.arrivalMs + MARGIN_MS) - inputDelay;
    return Math.min(inTime, this.#ticksAt(nowMs + this.#clock.heardMs - MARGIN_MS) + prediction);
  }

  #ticksAt(relayMs: number): number {
    return (relayMs - this.#startedAtMs) / this.#tickMs;
  }
}

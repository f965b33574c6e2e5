/** Watches a sim tick by tick and produces the expected values of a replay, holding a bounded number of states. */
import type { Outcome } from "../../core/index.ts";
import { low32, type Simulation, type StateImage, snapshotOf, toHex } from "../../core/internal.ts";
import { packKeyframes } from "../file/keyframe.ts";
import type { Expected } from "../file/replay.ts";

const MAX_CANDIDATES = 32;

export class Expectations {
  #firstTick: number;
  /** The tick that the spacing counts from. It stays when the first ticks are forgotten. */
  readonly #baseTick: number;
  readonly #sim: Simulation;
  readonly #checks: number[] = [];
  /** States that may become keyframes, `#spacing` ticks apart. */
  #candidates: StateImage[] = [];
  #spacing: number;
  /** Of the last whole state: after a crash the sim can no longer be asked. */
  #hash = 0n;
  #outcome: Outcome | null = null;
  /** That state itself, if a candidate has its tick: the last keyframe includes poses, and a candidate does not. */
  #posed: StateImage | undefined;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#firstTick = sim.tick;
    this.#baseTick = sim.tick;
    this.#spacing = Math.ceil(sim.game.tickRate / 2);
    this.note();
  }

  /** In ticks. */
  get length(): number {
    return this.#checks.length - 1;
  }

  get lastTick(): number {
    return this.#firstTick + this.length;
  }

  /** Takes the sim's state as that of the next tick. */
  note(): void {
    this.#checks.push(this.look());
    if (!this.#isSpaced(this.lastTick) || this.#sim.outcome) return;
    this.#candidates.push(this.#sim.capture());
    if (this.#candidates.length <= MAX_CANDIDATES) return;
    this.#spacing *= 2;
    this.#candidates = this.#candidates.filter(({ tick }) => tick === this.#firstTick || this.#isSpaced(tick));
  }

  /** Takes the sim's state as the final one so far, as after a pose, and returns its check. */
  look(): number {
    this.#hash = this.#sim.digest();
    this.#outcome = this.#sim.outcome;
    const { tick } = this.#sim;
    this.#posed = this.#candidates.some((image) => image.tick === tick) ? this.#sim.capture(this.#posed) : undefined;
    return low32(this.#hash);
  }

  checkAt(tick: number): number | undefined {
    return this.#checks[tick - this.#firstTick];
  }

  checksFrom(tick: number): Uint32Array {
    return Uint32Array.from(this.#checks.slice(tick - this.#firstTick));
  }

  forgetAfter(tick: number): void {
    this.#checks.length = tick - this.#firstTick + 1;
    this.#candidates = this.#candidates.filter((image) => image.tick <= tick);
  }

  forgetBefore(first: StateImage): void {
    this.#checks.splice(0, first.tick - this.#firstTick);
    this.#firstTick = first.tick;
    this.#candidates = this.#candidatesFrom(first);
  }

  /** Of all the ticks, or of those from the state `first` on. */
  expected(first?: StateImage): Expected {
    const sim = this.#sim;
    const images = new Map(
      (first ? this.#candidatesFrom(first) : this.#candidates).map((image) => [image.tick, image]),
    );
    const last = sim.crash ? this.#posed : sim.capture();
    if (last) images.set(this.lastTick, last);
    return {
      outcome: this.#outcome,
      finalHash: toHex(this.#hash),
      checks: this.checksFrom(first?.tick ?? this.#firstTick),
      keyframes: packKeyframes([...images.keys()], (tick) => snapshotOf(sim.game, images.get(tick) as StateImage)),
    };
  }

  #candidatesFrom(first: StateImage): StateImage[] {
    return [first, ...this.#candidates.filter(({ tick }) => tick > first.tick)];
  }

  #isSpaced(tick: number): boolean {
    return (tick - this.#baseTick) % this.#spacing === 0;
  }
}

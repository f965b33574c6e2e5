/** Watches a sim tick by tick and produces the expected values of a replay, holding a bounded number of states. */
import type { Outcome } from "../../core/index.ts";
import { low32, type SimReader, type StateImage, snapshotOf, toHex } from "../../core/internal.ts";
import { posesSlot, systemsSlot, withPose } from "../file/event-checks.ts";
import { packKeyframes } from "../file/keyframe.ts";
import type { Expected } from "../file/replay.ts";

const MAX_CANDIDATES = 32;

export class Expectations {
  #firstTick: number;
  /** The tick that the spacing counts from. It stays when the first ticks are forgotten. */
  readonly #baseTick: number;
  readonly #sim: SimReader;
  readonly #checks: number[] = [];
  readonly #eventChecks: number[] = [];
  /** States that may become keyframes, `#spacing` ticks apart. */
  #candidates: StateImage[] = [];
  #spacing: number;
  /** Of the last whole state: after a crash the sim can no longer be asked. */
  #hash = 0n;
  #outcome: Outcome | null = null;
  /** That state itself, if a candidate has its tick: the last keyframe includes poses, and a candidate does not. */
  #posed: StateImage | undefined;

  constructor(sim: SimReader) {
    this.#sim = sim;
    this.#firstTick = sim.tick;
    this.#baseTick = sim.tick;
    this.#spacing = Math.ceil(sim.game.tickRate / 2);
    this.#note(sim.opening?.events ?? 0);
  }

  /** In ticks. */
  get length(): number {
    return this.#checks.length - 1;
  }

  get lastTick(): number {
    return this.#firstTick + this.length;
  }

  /** Takes the sim's state and events as those of the next tick. A run that has ended has no more events. */
  note(): void {
    this.#note(this.#sim.tick > this.lastTick ? this.#sim.journal.check : 0);
  }

  /** Takes the events of a pose that has just been made, and returns the check of all this tick's poses so far. */
  notePose(): number {
    const slot = posesSlot(this.length);
    this.#eventChecks[slot] = withPose(this.#eventChecks[slot], this.#sim.journal.check);
    return this.#eventChecks[slot];
  }

  #note(events: number): void {
    this.#checks.push(this.look());
    this.#eventChecks.push(events, 0);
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

  /** `poseEvents` is what `notePose` gave for the last of that tick's poses that is kept. */
  forgetAfter(tick: number, poseEvents = 0): void {
    this.#checks.length = tick - this.#firstTick + 1;
    this.#eventChecks.length = posesSlot(this.length);
    this.#eventChecks.push(poseEvents);
    this.#candidates = this.#candidates.filter((image) => image.tick <= tick);
  }

  forgetBefore(first: StateImage): void {
    this.#checks.splice(0, first.tick - this.#firstTick);
    this.#eventChecks.splice(0, systemsSlot(first.tick - this.#firstTick));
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
    const firstTick = first?.tick ?? this.#firstTick;
    const eventChecks = Uint32Array.from(this.#eventChecks.slice(systemsSlot(firstTick - this.#firstTick)));
    // The tick that led to a start state is no part of the replay.
    if (firstTick > 0) eventChecks[0] = 0;
    return {
      outcome: this.#outcome,
      finalHash: toHex(this.#hash),
      checks: this.checksFrom(firstTick),
      eventChecks,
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

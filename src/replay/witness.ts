/** Watches a sim tick by tick and produces the expected values of a replay, holding a bounded number of states. */
import type { Simulation } from "../core/sim/simulation.ts";
import { takeSnapshot } from "../core/snapshot/snapshot.ts";
import type { Outcome } from "../core/state/outcome.ts";
import { State, type StateImage } from "../core/state/state.ts";
import { low32, toHex } from "../core/xxh64.ts";
import { packKeyframes } from "./keyframe.ts";
import type { Expected } from "./replay.ts";

const MAX_CANDIDATES = 32;

export class Witness {
  readonly firstTick: number;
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
    this.firstTick = sim.tick;
    this.#spacing = Math.ceil(sim.game.tickRate / 2);
    this.note();
  }

  /** In ticks. */
  get length(): number {
    return this.#checks.length - 1;
  }

  /** Takes the sim's state as that of the next tick. */
  note(): void {
    this.#checks.push(this.look());
    if (this.length % this.#spacing !== 0 || this.#sim.outcome) return;
    this.#candidates.push(this.#sim.state.capture());
    if (this.#candidates.length <= MAX_CANDIDATES) return;
    this.#spacing *= 2;
    this.#candidates = this.#candidates.filter(({ tick }) => (tick - this.firstTick) % this.#spacing === 0);
  }

  /** Takes the sim's state as the final one so far, as after a pose, and returns its check. */
  look(): number {
    this.#hash = this.#sim.digest();
    this.#outcome = this.#sim.outcome;
    const { tick, state } = this.#sim;
    this.#posed = this.#candidates.some((image) => image.tick === tick) ? state.capture(this.#posed) : undefined;
    return low32(this.#hash);
  }

  checkAt(tick: number): number | undefined {
    return this.#checks[tick - this.firstTick];
  }

  forgetAfter(tick: number): void {
    this.#checks.length = tick - this.firstTick + 1;
    this.#candidates = this.#candidates.filter((image) => image.tick <= tick);
  }

  expected(): Expected {
    const sim = this.#sim;
    const images = new Map(this.#candidates.map((image) => [image.tick, image]));
    const last = sim.crash ? this.#posed : sim.state.capture();
    if (last) images.set(this.firstTick + this.length, last);
    const scratch = new State(sim.game, sim.seed, sim.state.facts);
    const keyframes = packKeyframes([...images.keys()], (tick) => {
      scratch.restore({ ...(images.get(tick) as StateImage), pending: [] });
      return takeSnapshot(scratch);
    });
    return { outcome: this.#outcome, finalHash: toHex(this.#hash), checks: Uint32Array.from(this.#checks), keyframes };
  }
}

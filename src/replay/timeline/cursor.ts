/**
 * A sim that moves about a timeline. At a tick it holds the state that the tick's check describes; the recording's
 * last tick also has its closing poses, and a tick that crashes is as the crash left it.
 */
import type { Simulation } from "../../core/sim/simulation.ts";
import { systemFailureOf } from "../crash.ts";
import type { Timeline } from "./timeline.ts";

export class Cursor {
  readonly timeline: Timeline;
  readonly sim: Simulation;
  #tick = 0;

  /** Takes over `sim`, which may be any sim of the same game, and puts it at `tick`. */
  constructor(timeline: Timeline, tick = timeline.firstTick, sim: Simulation = timeline.script.begin()) {
    this.timeline = timeline;
    this.sim = sim;
    sim.ignoresInput = true;
    this.#rewindTowards(this.#clamped(tick));
    this.seek(tick);
  }

  get tick(): number {
    return this.#tick;
  }

  /** Goes to `tick`, or as near as has been indexed. */
  seek(tick: number): void {
    const target = this.#clamped(tick);
    if (target < this.#tick || this.timeline.checkpoints.atOrBefore(target).tick > this.#tick) {
      this.#rewindTowards(target);
    }
    while (this.#tick < target) this.step();
  }

  /** Runs the next tick, if it has been indexed. It never rewinds, so whatever follows the sim sees plain play. */
  step(): void {
    const { script, reached } = this.timeline;
    if (this.#tick >= reached) return;
    const isFed = this.#tick++ === script.lastTick;
    // The timeline has met any crash already, and reports it.
    systemFailureOf(() => {
      if (isFed) this.sim.step();
      else script.advance(this.sim);
      this.#feedIfLast();
    });
  }

  #clamped(tick: number): number {
    return Math.min(Math.max(tick, this.timeline.firstTick), this.timeline.reached);
  }

  #rewindTowards(tick: number): void {
    this.sim.rewind(this.timeline.checkpoints.atOrBefore(tick));
    this.sim.drainEvents();
    this.#tick = this.sim.tick;
    systemFailureOf(() => this.#feedIfLast());
  }

  #feedIfLast(): void {
    if (this.#tick === this.timeline.script.lastTick) this.timeline.script.feed(this.sim);
  }
}

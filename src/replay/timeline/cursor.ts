/**
 * A sim that moves about a timeline. At a tick it holds the state that the tick's check describes; the recording's
 * last tick also has its closing poses, and a tick that crashes is as the crash left it.
 */
import type { Simulation } from "../../core/internal.ts";
import { Playback } from "../playback/playback.ts";
import type { Timeline } from "./timeline.ts";

export class Cursor {
  readonly timeline: Timeline;
  readonly sim: Simulation;
  #run: Playback;

  /** Takes over `sim`, which may be any sim of the same game, and puts it at `tick`. */
  constructor(timeline: Timeline, tick = timeline.firstTick, sim: Simulation = timeline.checkedInputs.begin()) {
    this.timeline = timeline;
    this.sim = sim;
    sim.ignoresInput = true;
    this.#run = this.#rewoundTowards(this.#clamped(tick));
    this.seek(tick);
  }

  get tick(): number {
    return this.#run.tick;
  }

  /** Goes to `tick`, or as near as has been indexed. */
  seek(tick: number): void {
    const target = this.#clamped(tick);
    if (target < this.tick || this.timeline.checkpoints.atOrBefore(target).tick > this.tick) {
      this.#run = this.#rewoundTowards(target);
    }
    this.#run.playTo(target);
  }

  /** Runs the next tick, if it has been indexed. It never rewinds, so whatever follows the sim sees plain play. */
  step(): void {
    // The timeline has met any crash already, and reports it.
    this.#run.playTo(this.#clamped(this.tick + 1));
  }

  #clamped(tick: number): number {
    return Math.min(Math.max(tick, this.timeline.firstTick), this.timeline.reached);
  }

  #rewoundTowards(tick: number): Playback {
    const { sim, timeline } = this;
    sim.rewind(timeline.checkpoints.atOrBefore(tick));
    sim.drainEvents();
    return new Playback(timeline.checkedInputs, { sim });
  }
}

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

  /** Takes over `sim`, which may be any sim of the same game, and puts it at `tick`. The cursor's owner disposes of it. */
  constructor(timeline: Timeline, tick = timeline.firstTick, sim: Simulation = timeline.checkedInputs.begin()) {
    this.timeline = timeline;
    this.sim = sim;
    sim.takeInputFrom("replay");
    this.#run = this.#rewoundTowards(this.#clamped(tick));
    this.seek(tick);
  }

  get tick(): number {
    return this.#run.tick;
  }

  /**
   * Goes to `tick`, or as near as has been indexed. Returns false if `mustPause` stopped it on the way, and then the
   * same call goes on from there.
   */
  seek(tick: number, mustPause?: () => boolean): boolean {
    const target = this.#clamped(tick);
    if (target < this.tick || (this.timeline.checkpoints?.atOrBefore(target).tick ?? 0) > this.tick) {
      this.#run = this.#rewoundTowards(target);
    }
    const run = this.#run;
    while (!run.done && run.tick < target) {
      run.step();
      if (run.tick < target && mustPause?.()) return false;
    }
    return true;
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
    if (timeline.checkpoints) sim.rewind(timeline.checkpoints.atOrBefore(tick));
    else timeline.checkedInputs.restart(sim);
    sim.drainEvents();
    return new Playback(timeline.checkedInputs, { sim });
  }
}

/** Watches a sim, and makes of its ticks, rewinds and loads what each frame needs. It draws nothing itself. */
import type { Frame } from "../../../core/index.ts";
import type { Observer, Simulation } from "../../../core/internal.ts";
import { EventFeed } from "./event-feed.ts";
import { type AnyFollower, type Follow, Followers } from "./followers.ts";
import type { VisualFrame } from "./renderer.ts";

export class Presenter {
  readonly #sim: Simulation;
  readonly #maxStep: number;
  readonly #feed: EventFeed;
  readonly #confirmedFeed: EventFeed | undefined;
  readonly #layers: Followers[] = [];
  readonly #observer: Observer;
  /** Whether the state has nothing to do with the last frame's. */
  #isElsewhere = true;
  /** Whether the ticks since the last frame were a way of getting here, whose events nobody should hear. */
  #isSeeking = true;
  #shown: Pick<Simulation, "tick" | "level">;

  constructor(sim: Simulation, maxStep = Number.POSITIVE_INFINITY) {
    this.#sim = sim;
    this.#maxStep = maxStep;
    this.#feed = new EventFeed(sim.journal);
    this.#confirmedFeed = sim.remote && new EventFeed(sim.remote.confirmedJournal);
    this.#shown = { tick: sim.tick, level: sim.level };
    const ticked = (): void => {
      if (!this.#isElsewhere) for (const followers of this.#layers) followers.ticked();
    };
    this.#observer = {
      ticked,
      posed: ticked,
      rewound: (isPast) => (isPast ? this.#rewound() : this.#startOver()),
      catchingUp: () => this.jump(),
    };
    // A renderer may reach an external through a module, without asking the world for it.
    sim.externals.watchForChanges();
    sim.observers.add(this.#observer);
  }

  readonly follow: Follow = (terms, follower) => {
    const followers = new Followers(this.#sim, terms, follower as AnyFollower, this.#maxStep);
    this.#layers.push(followers);
    return { each: (visit) => followers.each(visit as (...args: unknown[]) => void) };
  };

  /** Says that the ticks until the next frame are a jump, not play: their events are skipped. */
  jump(): void {
    this.#isSeeking = true;
    this.#startOver();
  }

  /** Brings the followers up to date. */
  frame({ alpha, delta }: Pick<Frame, "alpha" | "delta">): VisualFrame {
    const { tick, level, outcome, crash } = this.#sim;
    if (this.#isSeeking) this.#skipEvents();
    const jumped = this.#isElsewhere || level !== this.#shown.level || tick < this.#shown.tick;
    const { events, repeats } = this.#feed.take();
    const frame = { alpha, delta, events, repeats, confirmed: this.#confirmedFeed?.take().events ?? events, jumped };
    this.#isElsewhere = this.#isSeeking = false;
    this.#shown = { tick, level };
    // A run that has stopped takes no more ticks to interpolate towards.
    for (const followers of this.#layers) followers.draw(outcome || crash ? 1 : alpha);
    return frame;
  }

  stop(): void {
    this.#sim.observers.delete(this.#observer);
    for (const followers of this.#layers.splice(0)) followers.clear();
  }

  #startOver(): void {
    this.#isElsewhere = true;
    this.#skipEvents();
    // The same number may be another entity there.
    for (const followers of this.#layers) followers.moved(0, false);
  }

  #skipEvents(): void {
    this.#feed.startOver();
    this.#confirmedFeed?.startOver();
  }

  #rewound(): void {
    this.#feed.rewound();
    for (const followers of this.#layers) followers.moved(this.#sim.entities.nextEntity, true);
  }
}

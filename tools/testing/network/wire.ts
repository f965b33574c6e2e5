/** Made-up time, and one direction of a connection in it. Like TCP, a wire delays what it carries and never reorders it. */

export class Timeline {
  nowMs = 0;
  /** The soonest is last. */
  readonly #events: { readonly atMs: number; readonly happen: () => void }[] = [];

  at(atMs: number, happen: () => void): void {
    const events = this.#events;
    events.splice(events.findLastIndex((event) => event.atMs > atMs) + 1, 0, { atMs, happen });
  }

  runTo(untilMs: number): void {
    for (let next = this.#events.at(-1); next && next.atMs <= untilMs; next = this.#events.at(-1)) {
      this.#events.pop();
      this.nowMs = Math.max(this.nowMs, next.atMs);
      next.happen();
    }
    this.nowMs = untilMs;
  }
}

export class Wire {
  /** What has been sent and has not arrived. */
  bytes = 0;
  readonly #timeline: Timeline;
  readonly #arrivalMs: () => number;
  #lastArrivalMs = 0;
  #isCut = false;

  /** `arrivalMs` says when something that is sent now would arrive. */
  constructor(timeline: Timeline, arrivalMs: () => number) {
    this.#timeline = timeline;
    this.#arrivalMs = arrivalMs;
  }

  carry(arrive: () => void, bytes = 0): void {
    if (this.#isCut) return;
    this.bytes += bytes;
    this.#lastArrivalMs = Math.max(this.#lastArrivalMs, this.#arrivalMs());
    this.#timeline.at(this.#lastArrivalMs, () => {
      this.bytes -= bytes;
      if (!this.#isCut) arrive();
    });
  }

  /** What is on the way is lost too. */
  cut(): void {
    this.#isCut = true;
  }
}

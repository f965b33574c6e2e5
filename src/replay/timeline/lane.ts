/** The ticks at which something happened, at one bit a tick however often it happened. */
import { cached } from "../../values/internal.ts";

export class Lane {
  readonly name: string;
  /** How many times it happened, which may be several in a tick. */
  count = 0;
  readonly #firstTick: number;
  readonly #bits: Uint8Array;

  constructor(name: string, firstTick: number, lastTick: number) {
    this.name = name;
    this.#firstTick = firstTick;
    this.#bits = new Uint8Array(((lastTick - firstTick) >> 3) + 1);
  }

  mark(tick: number): void {
    const at = tick - this.#firstTick;
    this.#bits[at >> 3] |= 1 << (at & 7);
    this.count++;
  }

  has(tick: number): boolean {
    const at = tick - this.#firstTick;
    return (this.#bits[at >> 3] & (1 << (at & 7))) !== 0;
  }

  /** The nearest marked tick after `tick`, or before it. */
  next(tick: number, direction: 1 | -1 = 1): number | undefined {
    for (let at = tick - this.#firstTick + direction; at >= 0 && at >> 3 < this.#bits.length; at += direction) {
      if (this.#bits[at >> 3] === 0) at = direction > 0 ? at | 7 : at & ~7;
      else if (this.has(at + this.#firstTick)) return at + this.#firstTick;
    }
    return undefined;
  }
}

const MAX_LANES = 24;

/** A lane for each name, in order of first appearance. Names past the limit share the last. */
export class Lanes {
  readonly #byName = new Map<string, Lane>();
  readonly #firstTick: number;
  readonly #lastTick: number;

  constructor(firstTick: number, lastTick: number) {
    this.#firstTick = firstTick;
    this.#lastTick = lastTick;
  }

  get all(): Lane[] {
    return [...this.#byName.values()];
  }

  mark(name: string, tick: number): void {
    const key = this.#byName.has(name) || this.#byName.size < MAX_LANES ? name : "(others)";
    cached(this.#byName, key, () => new Lane(key, this.#firstTick, this.#lastTick)).mark(tick);
  }
}

/**
 * Named streams of mulberry32. A stream is fixed by the sim's seed and its path, and its whole state is how many
 * numbers it has given, so a draw in one never shifts another and a snapshot needs one integer per stream.
 */
import {
  compareText,
  expectArray,
  expectInteger,
  expectText,
  fail,
  type Gate,
  refuse,
  refuseWrite,
} from "../../values/internal.ts";
import { mulberry32, OUTCOMES } from "../math/mulberry32.ts";
import { hashText, low32 } from "../math/xxh64.ts";

export const MAX_SEED = 0xffffffff;

export interface Rng {
  /** From 0 up to, but not including, 1. */
  next(): number;
  /** From `min` to `max`, both included, each equally likely. At most 2^32 values. */
  int(min: number, max: number): number;
  /** One item of a non-empty array. */
  pick<T>(items: readonly T[]): T;
  /** A shuffled copy. The array itself is left as it was. */
  shuffle<T>(items: readonly T[]): T[];
  /** True with this probability. Always one draw, so tuning it shifts no later one. */
  chance(probability: number): boolean;
  /** The stream of this name. The same label continues the same stream. */
  fork(label: string): Rng;
  /**
   * A stream that starts from the same place at each call with this label, and leaves nothing in the state. Use it
   * where labels have no end, as with one for each chunk or tick.
   */
  fresh(label: string): Rng;
}

export interface Stream {
  /** Labels joined by `/`, with `~` and `/` inside one written `~0` and `~1`. The root's path is empty. */
  readonly path: string;
  seed: number;
  draws: number;
}

export type Draws = readonly (readonly [path: string, draws: number])[];

export class Streams {
  readonly root: Rng;
  readonly #byPath = new Map<string, Stream>();
  #sorted: Stream[] = [];
  #isSorted = true;
  #seed: number;

  constructor(seed: number, gate: Gate) {
    this.#seed = seed;
    this.root = new StreamRng(this.at(""), this, gate);
  }

  get seed(): number {
    return this.#seed;
  }

  at(path: string): Stream {
    let stream = this.#byPath.get(path);
    if (!stream) {
      stream = { path, seed: seedOf(this.#seed, path), draws: 0 };
      this.#byPath.set(path, stream);
      this.#sorted.push(stream);
      this.#isSorted = false;
    }
    return stream;
  }

  /** The streams that have been drawn from, by path. */
  drawn(): Draws {
    if (!this.#isSorted) this.#sorted.sort((a, b) => compareText(a.path, b.path));
    this.#isSorted = true;
    const drawn: [string, number][] = [];
    for (const { path, draws } of this.#sorted) if (draws > 0) drawn.push([path, draws]);
    return drawn;
  }

  drawsOf(path: string): number {
    return this.#byPath.get(path)?.draws ?? 0;
  }

  restore(seed: number, drawn: Draws): void {
    for (const stream of this.#sorted) {
      stream.draws = 0;
      if (seed !== this.#seed) stream.seed = seedOf(seed, stream.path);
    }
    this.#seed = seed;
    for (const [path, draws] of drawn) this.at(path).draws = draws;
  }
}

/** A generator that belongs to no sim, for a policy's or a renderer's own choices. */
export function createRng(seed: number): Rng {
  return new Streams(expectInteger(seed, "the seed", 0, MAX_SEED), { open: true }).root;
}

function seedOf(seed: number, path: string): number {
  return path === "" ? seed : low32(hashText(JSON.stringify([seed, path])));
}

type StreamSource = Pick<Streams, "seed" | "at">;

class StreamRng implements Rng {
  readonly #stream: Stream;
  readonly #streams: StreamSource;
  readonly #gate: Gate;
  #forks: Map<string, Rng> | undefined;

  constructor(stream: Stream, streams: StreamSource, gate: Gate) {
    this.#stream = stream;
    this.#streams = streams;
    this.#gate = gate;
  }

  next(): number {
    return this.#draw() / OUTCOMES;
  }

  int(min: number, max: number): number {
    const count = max - min + 1;
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || count < 1 || count > OUTCOMES) {
      fail("bad-value", `rng.int needs integers with min <= max and at most 2^32 values, got ${min} and ${max}`);
    }
    // Draws in the last, partial round of `count` would favour the low results.
    const limit = OUTCOMES - (OUTCOMES % count);
    let drawn = this.#draw();
    while (drawn >= limit) drawn = this.#draw();
    return min + (drawn % count);
  }

  pick<T>(items: readonly T[]): T {
    if (expectArray(items, "the argument of rng.pick").length === 0)
      fail("bad-value", "rng.pick needs at least one item");
    return items[this.int(0, items.length - 1)];
  }

  shuffle<T>(items: readonly T[]): T[] {
    const shuffled = expectArray(items, "the argument of rng.shuffle").slice() as T[];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      [shuffled[last], shuffled[other]] = [shuffled[other], shuffled[last]];
    }
    return shuffled;
  }

  chance(probability: number): boolean {
    if (typeof probability !== "number" || Number.isNaN(probability)) refuse("a probability", "a number", probability);
    return this.next() < probability;
  }

  fork(label: string): Rng {
    this.#forks ??= new Map();
    let fork = this.#forks.get(label);
    if (!fork) {
      fork = new StreamRng(this.#streams.at(this.#pathTo("", label, "fork")), this.#streams, this.#gate);
      this.#forks.set(label, fork);
    }
    return fork;
  }

  fresh(label: string): Rng {
    const { seed } = this.#streams;
    const unlisted = { seed, at: (path: string): Stream => ({ path, seed: seedOf(seed, path), draws: 0 }) };
    return new StreamRng(unlisted.at(this.#pathTo("~2", label, "fresh")), unlisted, this.#gate);
  }

  #pathTo(prefix: string, label: string, method: string): string {
    const step = prefix + expectText(label, `the label of rng.${method}`).replaceAll("~", "~0").replaceAll("/", "~1");
    return this.#stream.path ? `${this.#stream.path}/${step}` : step;
  }

  #draw(): number {
    if (!this.#gate.open) refuseWrite("draw a random number");
    this.#gate.beforeWrite?.("rng", this.#stream.path);
    return mulberry32(this.#stream.seed, ++this.#stream.draws);
  }
}

/** The cell of a value that is not a number: the xxh64 of its sorted JSON text. Each is computed once where it can be. */
import stringify from "fast-json-stable-stringify";
import { type Json, toPortable } from "../../values/internal.ts";
import type { Column } from "../fields/column.ts";
import { hashText } from "../math/xxh64.ts";

export const CELL_BYTES = 8;
const MAX_CACHED_SCALARS = 0x10000;
/** The cache keeps its strings alive, so a map or a log held as text must stay out of it. */
const MAX_CACHED_LENGTH = 128;

/**
 * Whether any hash has met a NaN. Until one has, no state that has been hashed holds one. It is not kept for each sim,
 * because sims share values together with their digests.
 */
// ticktape-allow module-state: it only spares a search that would find nothing
export const hashed = { hasMetNaN: false };
const PORTABLE_NAN = JSON.stringify(toPortable(Number.NaN));

export interface Digest {
  readonly low: number;
  readonly high: number;
}

/** What each row of a column held at the last hash, and the low and then the high word of its digest. */
interface KnownRows {
  readonly values: unknown[];
  readonly words: Int32Array;
}

export class Digests {
  readonly #scalars = new Map<Json, Digest>();
  /** Objects in the state are frozen, so a digest holds for as long as its object lives. */
  readonly #objects = new WeakMap<object, Digest>();
  readonly #options = new Map<readonly Json[], Int32Array>();
  readonly #rows = new WeakMap<Column, KnownRows>();

  of(value: Json): Digest {
    const isObject = typeof value === "object" && value !== null;
    return (isObject ? this.#objects.get(value) : this.#scalars.get(value)) ?? this.#compute(value);
  }

  /** The low and then the high word of each option's digest. */
  ofOptions(options: readonly Json[]): Int32Array {
    let words = this.#options.get(options);
    if (!words) {
      words = Int32Array.from(options.map((option) => this.of(option)).flatMap(({ low, high }) => [low, high]));
      this.#options.set(options, words);
    }
    return words;
  }

  /** The caller keeps them up to date. */
  ofRows(column: Column): KnownRows {
    let known = this.#rows.get(column);
    if (!known) {
      known = { values: new Array(column.length).fill(undefined), words: new Int32Array(2 * column.length) };
      this.#rows.set(column, known);
    }
    return known;
  }

  #compute(value: Json): Digest {
    const text = stringify(toPortable(value));
    if (text.includes(PORTABLE_NAN)) hashed.hasMetNaN = true;
    const hash = hashText(text);
    const digest = { low: Number(BigInt.asIntN(32, hash)) | 0, high: Number(BigInt.asIntN(32, hash >> 32n)) | 0 };
    if (this.#scalars.size === MAX_CACHED_SCALARS) this.#scalars.clear();
    if (typeof value === "object" && value !== null) this.#objects.set(value, digest);
    else if (typeof value !== "string" || value.length <= MAX_CACHED_LENGTH) this.#scalars.set(value, digest);
    return digest;
  }
}

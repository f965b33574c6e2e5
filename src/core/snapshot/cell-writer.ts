/**
 * Writes the hash's byte form: 8-byte cells, where a number is its own bits and any other value is the xxh64 of
 * its sorted JSON text. Typed arrays are little-endian on every machine that runs a browser or Bun.
 */
import stringify from "fast-json-stable-stringify";
import type { Field } from "../declare/field.ts";
import type { Json } from "../json-value.ts";
import { toPortable } from "../portable.ts";
import type { Column } from "../world/column.ts";
import { hashBytes, hashText } from "../xxh64.ts";

const NAN_HIGH_WORD = 0x7ff80000;
const MAX_CACHED_SCALARS = 0x10000;

interface Digest {
  readonly low: number;
  readonly high: number;
}

export class CellWriter {
  #numbers = new Float64Array(64);
  #words = new Int32Array(this.#numbers.buffer);
  #length = 0;
  readonly #scalarDigests = new Map<Json, Digest>();
  /** Objects in the state are frozen, so a digest holds for as long as its object lives. */
  readonly #objectDigests = new WeakMap<object, Digest>();

  /** Hashes what has been written, and starts afresh. */
  finish(): bigint {
    const bytes = new Uint8Array(this.#numbers.buffer, 0, 8 * this.#length);
    this.#length = 0;
    return hashBytes(bytes);
  }

  value(value: Json): void {
    const at = this.#claim(1);
    if (typeof value !== "number") this.#putDigest(at, this.#digestOf(value));
    else if (Number.isNaN(value)) this.#putNaN(at);
    else this.#numbers[at] = value;
  }

  /** How many runs of consecutive entities there are, then a cell for each: its first entity and its length. */
  entityRuns(entities: Int32Array, rows: Int32Array): void {
    const start = this.#claim(1 + rows.length);
    const words = this.#words;
    const isOneRun = rows.length > 0 && entities[rows[rows.length - 1]] - entities[rows[0]] === rows.length - 1;
    let at = start;
    for (let index = 0; index < rows.length; ) {
      const first = entities[rows[index]];
      let length = isOneRun ? rows.length : 1;
      while (index + length < rows.length && entities[rows[index + length]] === first + length) length++;
      at++;
      words[2 * at] = first;
      words[2 * at + 1] = length;
      index += length;
    }
    this.#numbers[start] = at - start;
    this.#length = at + 1;
  }

  /** A cell for each of `rows`. Each kind of array has its own loop, so that each loop sees one type. */
  column(field: Field, column: Column, rows: Int32Array): void {
    if (column instanceof Float64Array) this.#floats(column, rows);
    else if (column instanceof Int32Array) this.#integers(column, rows);
    else if (field.options) this.#choices(field.options, column as Uint16Array, rows);
    else for (let index = 0; index < rows.length; index++) this.value(column[rows[index]]);
  }

  #floats(column: Float64Array, rows: Int32Array): void {
    const at = this.#claim(rows.length);
    const numbers = this.#numbers;
    for (let index = 0; index < rows.length; index++) {
      const value = column[rows[index]];
      if (Number.isNaN(value)) this.#putNaN(at + index);
      else numbers[at + index] = value;
    }
  }

  #integers(column: Int32Array, rows: Int32Array): void {
    const at = this.#claim(rows.length);
    const numbers = this.#numbers;
    for (let index = 0; index < rows.length; index++) numbers[at + index] = column[rows[index]];
  }

  #choices(options: readonly Json[], column: Uint16Array, rows: Int32Array): void {
    const at = this.#claim(rows.length);
    const digests: (Digest | undefined)[] = [];
    for (let index = 0; index < rows.length; index++) {
      const option = column[rows[index]];
      digests[option] ??= this.#digestOf(options[option]);
      this.#putDigest(at + index, digests[option]);
    }
  }

  /** Engines differ in which NaN they store, so its bits are written by hand. */
  #putNaN(at: number): void {
    this.#words[2 * at] = 0;
    this.#words[2 * at + 1] = NAN_HIGH_WORD;
  }

  #putDigest(at: number, { low, high }: Digest): void {
    this.#words[2 * at] = low;
    this.#words[2 * at + 1] = high;
  }

  #digestOf(value: Json): Digest {
    const isObject = typeof value === "object" && value !== null;
    let digest = isObject ? this.#objectDigests.get(value) : this.#scalarDigests.get(value);
    if (digest) return digest;
    const hash = hashText(stringify(toPortable(value)));
    digest = { low: Number(BigInt.asIntN(32, hash)), high: Number(BigInt.asIntN(32, hash >> 32n)) };
    if (this.#scalarDigests.size === MAX_CACHED_SCALARS) this.#scalarDigests.clear();
    if (isObject) this.#objectDigests.set(value, digest);
    else this.#scalarDigests.set(value, digest);
    return digest;
  }

  /** Makes room for `count` more cells, and returns the index of the first. */
  #claim(count: number): number {
    const at = this.#length;
    this.#length += count;
    if (this.#length > this.#numbers.length) {
      const words = new Int32Array(4 * this.#length);
      words.set(this.#words);
      this.#words = words;
      this.#numbers = new Float64Array(words.buffer);
    }
    return at;
  }
}

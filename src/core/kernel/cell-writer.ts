/**
 * Writes the hash's byte form: 8-byte cells, where a number is its own bits and any other value is the xxh64 of
 * its sorted JSON text. Typed arrays are little-endian on every machine that runs a browser or Bun.
 */

import type { Json } from "../../values/internal.ts";
import { CHUNK_CELLS, type CollectionNode } from "../fields/cell.ts";
import type { Column } from "../fields/column.ts";
import type { Field } from "../fields/field.ts";
import { hashBytes } from "../math/xxh64.ts";
import { writeCell } from "./collection-cells.ts";
import { CELL_BYTES, type Digest, Digests, hashed } from "./digests.ts";
import type { FieldGroup } from "./part.ts";

const NAN_HIGH_WORD = 0x7ff80000;
const CHUNK_ROWS = Int32Array.from({ length: CHUNK_CELLS }, (_, row) => row);

/** A stretch of the byte form that is often the same from one hash to the next. */
export class Passage {
  key: object | undefined;
  words: Int32Array | undefined;
}

export class CellWriter {
  #numbers = new Float64Array(64);
  #words = new Int32Array(this.#numbers.buffer);
  #length = 0;
  /** The first rows whose runs were written, and where. A group that every holder is in brings the same array. */
  #firstRuns: { readonly rows: Int32Array; readonly start: number; readonly end: number } | undefined;
  readonly #known = new Digests();

  readonly #digest = new BigUint64Array(1);
  readonly #digestWords = new Int32Array(this.#digest.buffer);

  /** How many cells have been written. */
  get length(): number {
    return this.#length;
  }

  /** Takes back the cells from `start` on. The next write spoils them. */
  take(start: number): Uint8Array {
    const bytes = new Uint8Array(this.#numbers.buffer, CELL_BYTES * start, CELL_BYTES * (this.#length - start));
    this.#length = start;
    return bytes;
  }

  /** Leaves the hash of a node's bytes in it. */
  hashInto(node: CollectionNode, bytes: Uint8Array): void {
    this.#digest[0] = hashBytes(bytes);
    node.low = this.#digestWords[0];
    node.high = this.#digestWords[1];
    node.isHashed = true;
  }

  /** For a value that is about to be written many times. */
  digestOf(value: string): Digest {
    return this.#known.of(value);
  }

  digest(digest: Digest): void {
    this.#putDigest(this.#claim(1), digest);
  }

  digests(nodes: readonly CollectionNode[]): void {
    const at = this.#claim(nodes.length);
    const words = this.#words;
    for (let index = 0; index < nodes.length; index++) {
      words[2 * (at + index)] = nodes[index].low;
      words[2 * (at + index) + 1] = nodes[index].high;
    }
  }

  /** A cell for each of a chunk's. */
  wholeColumn(field: Field, column: Column): void {
    this.#column(field, column, CHUNK_ROWS.subarray(0, column.length));
  }

  /** Writes the passage as it was for this key, if that is known. If not, write it anew and call `remember`. */
  repeat({ key: known, words }: Passage, key: object): boolean {
    if (key !== known || !words) return false;
    const at = this.#claim(words.length / 2);
    this.#words.set(words, 2 * at);
    return true;
  }

  /** The cells from `start` on are kept only when their key comes a second time, so what always changes pays nothing. */
  remember(passage: Passage, key: object, start: number): void {
    passage.words = key === passage.key ? this.#words.slice(2 * start, 2 * this.#length) : undefined;
    passage.key = key;
  }

  /** Hashes what has been written, and starts afresh. */
  finish(): bigint {
    this.#firstRuns = undefined;
    return hashBytes(this.take(0));
  }

  value(value: Json): void {
    const at = this.#claim(1);
    if (typeof value === "number") this.#putNumber(at, value);
    else this.#putDigest(at, this.#known.of(value));
  }

  /** How many runs of consecutive holders there are, then a cell for each: its first holder and its length. */
  holderRuns(holders: Int32Array, rows: Int32Array): void {
    const first = this.#firstRuns;
    if (first?.rows === rows) {
      const at = this.#claim(first.end - first.start);
      this.#words.copyWithin(2 * at, 2 * first.start, 2 * first.end);
    } else {
      const start = this.#length;
      this.#findRuns(holders, rows);
      this.#firstRuns ??= { rows, start, end: this.#length };
    }
  }

  #findRuns(holders: Int32Array, rows: Int32Array): void {
    const start = this.#claim(1 + rows.length);
    const words = this.#words;
    let at = start;
    if (rows.length > 0 && holders[rows[rows.length - 1]] - holders[rows[0]] === rows.length - 1) {
      at++;
      words[2 * at] = holders[rows[0]];
      words[2 * at + 1] = rows.length;
    } else {
      // Where a run breaks cannot be predicted, so this loop uses masks in place of branches.
      for (let index = 0, previous = -1, length = 0; index < rows.length; index++) {
        const holder = holders[rows[index]];
        const breaks = (previous - holder + 1) >> 31;
        at -= breaks;
        length &= ~breaks;
        words[2 * at] = holder - length;
        words[2 * at + 1] = ++length;
        previous = holder;
      }
    }
    this.#numbers[start] = at - start;
    this.#length = at + 1;
  }

  /** How many fields there are, and then the name and the cells of each. */
  fields(group: FieldGroup): void {
    const { namedFields } = group.shape;
    const rows = group.members();
    this.value(namedFields.length);
    for (let index = 0; index < namedFields.length; index++) {
      this.value(namedFields[index].name);
      this.#column(namedFields[index].field, group.columns[index], rows, group.isPacked);
    }
  }

  /** A cell for each of `rows`. Each kind of array has its own loop, so that each loop sees one type. */
  #column(field: Field, column: Column, rows: Int32Array, isShuffled = false): void {
    const isSpan = !isShuffled && isLongSpan(rows);
    if (column instanceof Float64Array) this.#floats(column, rows, isSpan);
    else if (column instanceof Int32Array) this.#integers(column, rows, isSpan);
    else if (field.options) this.#choices(field.options, column as Uint16Array, rows);
    else if (field.walk) for (let index = 0; index < rows.length; index++) writeCell(this, field, column[rows[index]]);
    else this.#values(column, rows);
  }

  #floats(column: Float64Array, rows: Int32Array, isSpan: boolean): void {
    const at = this.#claim(rows.length);
    const numbers = this.#numbers;
    const sum = isSpan ? copyAndSum(column, rows, numbers, at) : gatherAndSum(column, rows, numbers, at);
    // A NaN spoils any sum that it is in, and adding is several times cheaper than testing each number.
    if (!Number.isNaN(sum)) return;
    for (let cell = at; cell < at + rows.length; cell++) if (Number.isNaN(numbers[cell])) this.#putNaN(cell);
  }

  #integers(column: Int32Array, rows: Int32Array, isSpan: boolean): void {
    const at = this.#claim(rows.length);
    const numbers = this.#numbers;
    if (isSpan) numbers.set(column.subarray(rows[0], rows[0] + rows.length), at);
    else for (let index = 0; index < rows.length; index++) numbers[at + index] = column[rows[index]];
  }

  #choices(options: readonly Json[], column: Uint16Array, rows: Int32Array): void {
    const at = this.#claim(rows.length);
    const words = this.#words;
    const digests = this.#known.ofOptions(options);
    for (let index = 0; index < rows.length; index++) {
      const option = column[rows[index]];
      words[2 * (at + index)] = digests[2 * option];
      words[2 * (at + index) + 1] = digests[2 * option + 1];
    }
  }

  /** Most rows hold what they held at the last hash, and seeing that is cheaper than looking their digest up. */
  #values(column: Column, rows: Int32Array): void {
    const { values, words: known } = this.#known.ofRows(column);
    const at = this.#claim(rows.length);
    const words = this.#words;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const value = column[row] as Json;
      if (typeof value === "number") {
        this.#putNumber(at + index, value);
        continue;
      }
      if (!Object.is(values[row], value)) {
        const { low, high } = this.#known.of(value);
        values[row] = value;
        known[2 * row] = low;
        known[2 * row + 1] = high;
      }
      words[2 * (at + index)] = known[2 * row];
      words[2 * (at + index) + 1] = known[2 * row + 1];
    }
  }

  #putNumber(at: number, value: number): void {
    if (Number.isNaN(value)) this.#putNaN(at);
    else this.#numbers[at] = value;
  }

  /** Engines differ in which NaN they store, so its bits are written by hand. */
  #putNaN(at: number): void {
    // ticktape-allow module-state: it only spares a search that would find nothing
    hashed.hasMetNaN = true;
    this.#words[2 * at] = 0;
    this.#words[2 * at + 1] = NAN_HIGH_WORD;
  }

  #putDigest(at: number, { low, high }: Digest): void {
    this.#words[2 * at] = low;
    this.#words[2 * at + 1] = high;
  }

  /** Makes room for `count` more cells, and returns the index of the first. */
  #claim(count: number): number {
    const at = this.#length;
    this.#length += count;
    if (this.#length > this.#numbers.length) this.#grow();
    return at;
  }

  #grow(): void {
    const words = new Int32Array(4 * this.#length);
    words.set(this.#words);
    this.#words = words;
    this.#numbers = new Float64Array(words.buffer);
  }
}

/** Whether ascending rows have no gaps, and are enough to repay making a subarray. */
function isLongSpan(rows: Int32Array): boolean {
  return rows.length > 64 && rows[rows.length - 1] - rows[0] === rows.length - 1;
}

function copyAndSum(column: Float64Array, rows: Int32Array, numbers: Float64Array, start: number): number {
  numbers.set(column.subarray(rows[0], rows[0] + rows.length), start);
  const end = start + rows.length;
  let sum = 0;
  let at = start;
  for (; at + 3 < end; at += 4) sum += numbers[at] + numbers[at + 1] + (numbers[at + 2] + numbers[at + 3]);
  for (; at < end; at++) sum += numbers[at];
  return sum;
}

function gatherAndSum(column: Float64Array, rows: Int32Array, numbers: Float64Array, start: number): number {
  let sum = 0;
  let index = 0;
  for (; index + 3 < rows.length; index += 4) {
    const a = column[rows[index]];
    const b = column[rows[index + 1]];
    const c = column[rows[index + 2]];
    const d = column[rows[index + 3]];
    numbers[start + index] = a;
    numbers[start + index + 1] = b;
    numbers[start + index + 2] = c;
    numbers[start + index + 3] = d;
    sum += a + b + (c + d);
  }
  for (; index < rows.length; index++) {
    numbers[start + index] = column[rows[index]];
    sum += numbers[start + index];
  }
  return sum;
}

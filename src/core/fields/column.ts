/** One field of one component for every row, in an array that holds it exactly. */

import type { Cell } from "./cell.ts";
import type { FieldKind } from "./field.ts";

export interface Column {
  readonly length: number;
  [row: number]: Cell;
  slice(): Column;
}

export type NumberColumn = Float64Array | Int32Array | Uint16Array;

export function createColumn(kind: FieldKind, length: number): Column {
  switch (kind) {
    // A `u32` takes twice the room that it needs, which spares every loop over columns another type of array.
    case "u32":
    case "f64":
      return new Float64Array(length);
    case "i32":
    case "int":
    case "entity":
      return new Int32Array(length);
    case "bool":
    case "enum":
      return new Uint16Array(length);
    default:
      return new Array<Cell>(length).fill(null);
  }
}

/** Copies `count` neighbouring cells between two columns of one kind. */
export function copySpan(source: Column, from: number, target: Column, to: number, count: number): void {
  if (Array.isArray(source)) for (let index = 0; index < count; index++) target[to + index] = source[from + index];
  else (target as NumberColumn).set((source as NumberColumn).subarray(from, from + count), to);
}

/** Copies the cells at `offsets` to the start of `target`. The loop is repeated so that each sees one type of array. */
export function gather(source: Column, offsets: Int32Array, target: Column): void {
  const { length } = offsets;
  if (source instanceof Float64Array) for (let at = 0; at < length; at++) target[at] = source[offsets[at]];
  else if (source instanceof Int32Array) for (let at = 0; at < length; at++) target[at] = source[offsets[at]];
  else if (source instanceof Uint16Array) for (let at = 0; at < length; at++) target[at] = source[offsets[at]];
  else for (let at = 0; at < length; at++) target[at] = source[offsets[at]];
}

/** The reverse of `gather`. */
export function scatter(source: Column, target: Column, offsets: Int32Array): void {
  const { length } = offsets;
  if (source instanceof Float64Array) for (let at = 0; at < length; at++) target[offsets[at]] = source[at];
  else if (source instanceof Int32Array) for (let at = 0; at < length; at++) target[offsets[at]] = source[at];
  else if (source instanceof Uint16Array) for (let at = 0; at < length; at++) target[offsets[at]] = source[at];
  else for (let at = 0; at < length; at++) target[offsets[at]] = source[at];
}

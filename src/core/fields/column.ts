/** One field of one component for every row, in the tightest array that holds it exactly. */

import type { Cell } from "./cell.ts";
import type { FieldKind } from "./field.ts";

export interface Column {
  readonly length: number;
  [row: number]: Cell;
  slice(): Column;
}

export type NumberColumn = Float64Array | Int32Array | Uint16Array;

/** Up to this, making a subarray costs more than a loop. */
const MAX_LOOPED_CELLS = 32;

export function createColumn(kind: FieldKind, length: number): Column {
  switch (kind) {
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

/** Copies `count` neighbouring cells between two columns of one kind. A loop that sees one type of array is faster. */
export function copySpan(source: Column, from: number, target: Column, to: number, count: number): void {
  if (Array.isArray(source)) {
    for (let index = 0; index < count; index++) target[to + index] = source[from + index];
  } else if (count > MAX_LOOPED_CELLS) {
    (target as NumberColumn).set((source as NumberColumn).subarray(from, from + count), to);
  } else {
    for (let index = 0; index < count; index++) target[to + index] = source[from + index];
  }
}

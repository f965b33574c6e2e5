/**
 * A grid of numbers or options keeps a flat copy of its cells, which is several times faster to read than its chunks. Each
 * type of array has a `get` of its own, which sees one type and is small enough for an engine to inline.
 */

import type { Json } from "../../values/internal.ts";
import { type Cell, CHUNK_BITS, CHUNK_CELLS, type CollectionNode, type GridNode } from "../fields/cell.ts";
import { createColumn, type NumberColumn } from "../fields/column.ts";
import type { Field, FieldKind } from "../fields/field.ts";
import { GridHandle, GridView } from "./grid-view.ts";

export class NumberGridHandle extends GridHandle {
  flat!: NumberColumn;
  width = 0;
  /** The chunks that the copy holds. */
  #copied: CollectionNode[] = [];

  protected override put(draft: GridNode, index: number, cell: Cell): void {
    super.put(draft, index, cell);
    this.#copied[index >> CHUNK_BITS] = draft.cells[index >> CHUNK_BITS];
    this.flat[index] = cell as number;
  }

  override adopt(node: GridNode): void {
    super.adopt(node);
    const { width, height, cells: chunks } = node;
    if (this.flat?.length !== width * height) {
      this.flat = createColumn((this.field.item as Field).kind, width * height) as NumberColumn;
      this.#copied = [];
    }
    for (let index = 0; index < chunks.length; index++)
      if (chunks[index] !== this.#copied[index])
        this.flat.set(chunks[index].cells as NumberColumn, index * CHUNK_CELLS);
    this.#copied = chunks.slice();
    this.width = width;
  }

  /** A cell's place in the copy. It is outside the copy if the cell is outside the grid, or the copy may be old. */
  indexOf(x: number, y: number): number {
    return this.era === this.keeper.era && x >>> 0 === x && x < this.width && (y | 0) === y ? y * this.width + x : -1;
  }
}

class IntegerGridView extends GridView {
  readonly #handle: NumberGridHandle;

  constructor(handle: NumberGridHandle) {
    super(handle);
    this.#handle = handle;
  }

  override get(x: number, y: number): unknown {
    return this.#handle.flat[this.#handle.indexOf(x, y)] ?? super.get(x, y);
  }
}

class FloatGridView extends GridView {
  readonly #handle: NumberGridHandle;

  constructor(handle: NumberGridHandle) {
    super(handle);
    this.#handle = handle;
  }

  override get(x: number, y: number): unknown {
    return this.#handle.flat[this.#handle.indexOf(x, y)] ?? super.get(x, y);
  }
}

class OptionGridView extends GridView {
  readonly #handle: NumberGridHandle;
  /** Not frozen, which is faster to read. */
  readonly #options: readonly Json[];

  constructor(handle: NumberGridHandle) {
    super(handle);
    this.#handle = handle;
    this.#options = [...(handle.field.item?.options ?? [])];
  }

  override get(x: number, y: number): unknown {
    return this.#options[this.#handle.flat[this.#handle.indexOf(x, y)]] ?? super.get(x, y);
  }
}

export const NUMBER_GRID_VIEWS: { readonly [Kind in FieldKind]?: new (handle: NumberGridHandle) => GridView } = {
  i32: IntegerGridView,
  int: IntegerGridView,
  entity: IntegerGridView,
  u32: FloatGridView,
  f64: FloatGridView,
  bool: OptionGridView,
  enum: OptionGridView,
};

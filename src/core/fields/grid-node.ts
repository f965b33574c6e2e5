/** Builds a grid's nodes, and reads them back. */
import type { Json } from "../values/json-value.ts";
import { toPortable } from "../values/portable.ts";
import { plainOf } from "../values/view.ts";
import { type Cell, CHUNK_CELLS, CollectionNode, cellAt, type GridNode } from "./cell.ts";
import { createColumn } from "./column.ts";
import type { Field } from "./field.ts";
import { checkGridSize, type GridData, readGrid, writeGrid } from "./grid-data.ts";

/** A grid's view has a method under this key, which gives its sealed node if its items are of this very type. */
export const SHARE = Symbol.for("ticktape.share");

export interface Shareable {
  [SHARE]?(item: Field): GridNode | undefined;
}

/** A chunk that equals the one before it is that one, so an empty map takes no room. */
export function buildGrid(item: Field, width: number, height: number, cellOf: (index: number) => Cell): GridNode {
  const chunks: CollectionNode[] = [];
  for (let start = 0; start < width * height; start += CHUNK_CELLS) {
    const cells = createColumn(item.kind, Math.min(CHUNK_CELLS, width * height - start));
    const before = chunks.at(-1);
    let isRepeat = before?.cells.length === cells.length;
    for (let index = 0; index < cells.length; index++) {
      cells[index] = cellOf(start + index);
      isRepeat &&= Object.is(cells[index], before?.cells[index]);
    }
    chunks.push(before && isRepeat ? before : new CollectionNode(cells));
  }
  return new CollectionNode(chunks, undefined, width, height);
}

export function filledGrid(item: Field, width: number, height: number, cell: Cell, place: string): GridNode {
  const count = checkGridSize(width, height, place);
  const chunkOf = (length: number): CollectionNode[] => buildGrid(item, length, 1, () => cell).cells;
  const whole = new Array<CollectionNode>(Math.floor(count / CHUNK_CELLS)).fill(
    chunkOf(Math.min(count, CHUNK_CELLS))[0],
  );
  return new CollectionNode([...whole, ...chunkOf(count % CHUNK_CELLS)], undefined, width + 0, height + 0);
}

export function gridFrom(item: Field, value: unknown, place: string): GridNode {
  const shared = (value as Shareable | undefined)?.[SHARE]?.(item);
  if (shared) return shared;
  const { width, height, cells } = readGrid(plainOf(value), place, item.toCell);
  return buildGrid(item, width, height, (index) => cells[index]);
}

export function plainGridOf(item: Field, grid: GridNode): GridData<unknown> {
  return writeGrid(
    grid,
    (index) => identityOf(item, cellAt(grid, index)),
    (index) => item.fromCell(cellAt(grid, index)),
  );
}

/** Something that is `===` for two cells if and only if they hold the same value. */
export function identityOf(item: Field, cell: Cell): unknown {
  if (typeof cell === "number") return Object.is(cell, -0) ? "-0" : Number.isNaN(cell) ? "NaN" : cell;
  return item.kind === "string" ? cell : JSON.stringify(toPortable(item.fromCell(cell) as Json));
}

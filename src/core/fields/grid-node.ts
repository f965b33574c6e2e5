/** Builds a grid's nodes, and reads them back. */
import { cached, type Json, plainOf, toPortable } from "../../values/internal.ts";
import { type Cell, CHUNK_BITS, CHUNK_CELLS, CollectionNode, cellAt, type GridNode } from "./cell.ts";
import { createColumn } from "./column.ts";
import type { Field } from "./field.ts";
import { cellReader, checkGridSize, type GridData, type GridRuns, readGrid, writeGrid } from "./grid-data.ts";

/** A grid's view has a method under this key, which gives its sealed node if its items are of this very type. */
export const SHARE = Symbol.for("ticktape.share");

export interface Shareable {
  [SHARE]?(item: Field): GridNode | undefined;
}

/**
 * A chunk that equals the one before it is that one, so an empty map takes no room. `isOneRun` may say that the cells
 * from one index up to another are all equal, and then it takes no time either.
 */
export function buildGrid(
  item: Field,
  width: number,
  height: number,
  cellOf: (index: number) => Cell,
  isOneRun?: (from: number, end: number) => boolean,
): GridNode {
  const chunks: CollectionNode[] = [];
  for (let start = 0; start < width * height; start += CHUNK_CELLS) {
    const before = chunks.at(-1);
    if (before && isOneRun?.(start - CHUNK_CELLS, start + CHUNK_CELLS)) {
      chunks.push(before);
      continue;
    }
    const cells = createColumn(item.kind, Math.min(CHUNK_CELLS, width * height - start));
    let isRepeat = before?.cells.length === cells.length;
    for (let index = 0; index < cells.length; index++) {
      cells[index] = cellOf(start + index);
      isRepeat &&= Object.is(cells[index], before?.cells[index]);
    }
    chunks.push(before && isRepeat ? before : new CollectionNode(cells));
  }
  return new CollectionNode(chunks, undefined, width, height);
}

function gridOfRuns(item: Field, runs: GridRuns<Cell>): GridNode {
  const runEndAt = cellReader({ ...runs, values: runs.ends });
  return buildGrid(item, runs.width, runs.height, cellReader(runs), (from, end) => runEndAt(from) >= end);
}

export function filledGrid(item: Field, width: number, height: number, cell: Cell, place: string): GridNode {
  const ends = [checkGridSize(width, height, place)];
  return gridOfRuns(item, { width: width + 0, height: height + 0, values: [cell], ends });
}

export function gridFrom(item: Field, value: unknown, place: string): GridNode {
  const shared = (value as Shareable | undefined)?.[SHARE]?.(item);
  return shared ?? gridOfRuns(item, readGrid(plainOf(value), place, item.toCell));
}

export function plainGridOf(item: Field, grid: GridNode): GridData<unknown> {
  const isEven = new Map<CollectionNode, boolean>();
  const skips = grid.cells.map((chunk) => (cached(isEven, chunk, () => holdsOneValue(chunk)) ? CHUNK_CELLS - 1 : 0));
  // One value may be large, and fill many cells.
  const identities = new Map<Cell, unknown>();
  function idAt(index: number): unknown {
    const cell = cellAt(grid, index);
    return typeof cell === "object" ? cached(identities, cell, () => identityOf(item, cell)) : identityOf(item, cell);
  }
  return writeGrid(
    grid,
    idAt,
    (index) => item.fromCell(cellAt(grid, index)),
    (index) => (index | skips[index >> CHUNK_BITS]) + 1,
  );
}

function holdsOneValue({ cells }: CollectionNode): boolean {
  for (let index = 1; index < cells.length; index++) if (!Object.is(cells[index], cells[0])) return false;
  return true;
}

/** Something that is `===` for two cells if and only if they hold the same value. */
export function identityOf(item: Field, cell: Cell): unknown {
  if (typeof cell === "number") return Object.is(cell, -0) ? "-0" : Number.isNaN(cell) ? "NaN" : cell;
  return item.kind === "string" ? cell : JSON.stringify(toPortable(item.fromCell(cell) as Json));
}

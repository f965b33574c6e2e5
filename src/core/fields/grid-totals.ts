/**
 * Bounds what all the grids in outside data unpack to, before any is built. It needs no game. Each bound grows with the
 * text of the rows, so a large world opens, and a small file cannot stand for one.
 */
import { expectWithin, isPlainObject, MAX_GRID_CELLS, unlessThrows } from "../../values/internal.ts";
import { CHUNK_CELLS } from "./cell.ts";
import { MAX_LEGEND_ENTRIES, readGrid } from "./grid-data.ts";

const FREE_CELLS = 16 * MAX_GRID_CELLS;
/** Enough for any number of grids that are up to 5,120 wide, however empty. */
const CELLS_PER_CHARACTER = 1024;

const FREE_STORED_CELLS = 8 * MAX_GRID_CELLS;
const STORED_CELLS_PER_CHARACTER = 8;
/** A longer run shares one chunk for all the rest. */
const STORED_CELLS_PER_RUN = 2 * CHUNK_CELLS;

export function checkGridTotals(data: unknown, place: string, freeCells = FREE_CELLS): void {
  let [cells, stored, characters] = [0, 0, 0];

  function count(grid: Record<string, unknown>, symbols: readonly string[]): void {
    // In a file, the symbol `$` is spelled `$$`.
    const legend = Object.fromEntries(symbols.map((symbol) => [symbol === "$$" ? "$" : symbol, symbol]));
    const read = unlessThrows(() => readGrid({ ...grid, legend }, "", (symbol) => symbol));
    // What is no grid is left to the reader that knows the game.
    if (!read) return;
    const { width, height, ends } = read;
    const length = (grid.rows as string[]).reduce((sum, row) => sum + row.length, 0);
    // No writer makes such a legend, and a snapshot of this grid would spell every cell.
    if (symbols.length > MAX_LEGEND_ENTRIES) {
      const unit = `cells for its text, as its legend has over ${MAX_LEGEND_ENTRIES} entries`;
      expectWithin(width * height, STORED_CELLS_PER_CHARACTER * length, `a grid in ${place}`, unit);
    }
    cells += width * height;
    characters += length;
    for (const [run, end] of ends.entries()) stored += Math.min(end - (ends[run - 1] ?? 0), STORED_CELLS_PER_RUN);
  }

  for (const waiting = [data]; waiting.length > 0; ) {
    const value = waiting.pop();
    if (typeof value !== "object" || value === null) continue;
    if (isPlainObject(value) && isPlainObject(value.legend)) count(value, Object.keys(value.legend));
    for (const inner of Object.values(value)) if (typeof inner === "object") waiting.push(inner);
  }
  const grids = `the grids in ${place}`;
  expectWithin(cells, freeCells + CELLS_PER_CHARACTER * characters, grids, "cells for their text");
  const mostStored = FREE_STORED_CELLS + STORED_CELLS_PER_CHARACTER * characters;
  expectWithin(stored, mostStored, grids, "stored cells for their text");
}

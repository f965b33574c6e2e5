/** A grid as plain data, as saves, scenes and migrations have it. Reading and writing it needs no game. */
import { expectArray, expectInteger, expectObject, isPlainObject, show } from "../values/expect.ts";
import { attempt, fail } from "../values/failure.ts";
import { type Json, pathTo } from "../values/json-value.ts";
import { expectWithin, MAX_GRID_CELLS } from "../values/limits.ts";
import { compareText } from "../values/order.ts";

/** No digit, and nothing that JSON or the portable spelling would escape. */
const SYMBOLS = ".#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!%&'()*+,-/:;<=>?@[]^_`{|}~";
const SHORTEST_COUNTED_RUN = 3;

/**
 * With a `legend`, each row is text with a character for each cell. A number before a character repeats it, unless its
 * digits are in the legend. With none, each row is an array.
 */
export type GridData<T = Json> = { readonly width: number; readonly height: number } & GridRows<T>;

type GridRows<T> =
  | { readonly legend: { readonly [symbol: string]: T }; readonly rows: readonly string[] }
  | { readonly legend?: undefined; readonly rows: readonly (readonly T[])[] };

/** The size may be left out, and the rows may be given alone. */
export type GridInput<T> = (Partial<Pick<GridData, "width" | "height">> & GridRows<T>) | readonly (readonly T[])[];

export interface GridCells<T> {
  readonly width: number;
  readonly height: number;
  /** Row by row. */
  readonly cells: T[];
}

export function checkGridSize(width: unknown, height: unknown, place: string): number {
  const [across, down] = Object.entries({ width, height }).map(([side, length]) =>
    expectInteger(length, `the ${side} of ${place}`, 0, MAX_GRID_CELLS),
  );
  expectWithin(across * down, MAX_GRID_CELLS, place, "cells");
  return across * down;
}

/** Every cell of a grid that is given as plain data. `convert` sees each entry of a legend once, or else each cell. */
export function readGrid<T>(data: unknown, place: string, convert: (value: unknown, place: string) => T): GridCells<T> {
  const given = Array.isArray(data) ? { rows: data } : expectObject(data, place, ["width", "height", "legend", "rows"]);
  const rows = expectArray(given.rows, `${place}.rows`);
  const legend = given.legend === undefined ? undefined : readLegend(given.legend, `${place}.legend`, convert);
  const cells: T[] = [];
  let { width } = given;
  for (const [y, row] of rows.entries()) {
    const [here, before] = [`${place}.rows[${y}]`, cells.length];
    if (legend) readRow(row, legend, cells, here);
    else for (const [x, value] of expectArray(row, here).entries()) cells.push(convert(value, `${place}[${x},${y}]`));
    width ??= cells.length;
    if (y === 0) checkGridSize(width, rows.length, place);
    if (cells.length - before !== width)
      fail("bad-value", `${here} has ${cells.length - before} cells, and the grid is ${width} wide`);
  }
  if ((given.height ?? rows.length) !== rows.length)
    fail("bad-value", `${place} has ${rows.length} rows, and its height is ${show(given.height)}`);
  checkGridSize(width ?? 0, rows.length, place);
  return { width: ((width ?? 0) as number) + 0, height: rows.length, cells };
}

function readLegend<T>(data: unknown, place: string, convert: (value: unknown, place: string) => T): Map<string, T> {
  const entries = Object.entries(expectObject(data, place));
  for (const [symbol] of entries)
    if ([...symbol].length !== 1) fail("bad-value", `${place}: ${show(symbol)} is not one character`);
  return new Map(entries.map(([symbol, value]) => [symbol, convert(value, pathTo(place, symbol))]));
}

function readRow<T>(row: unknown, legend: ReadonlyMap<string, T>, cells: T[], place: string): void {
  if (typeof row !== "string") fail("bad-value", `${place} must be text, as the grid has a legend, got ${show(row)}`);
  let digits = "";
  for (const symbol of row) {
    if (legend.has(symbol)) {
      const [cell, count] = [legend.get(symbol) as T, Number(digits || 1)];
      expectWithin(cells.length + count, MAX_GRID_CELLS, place, "cells");
      for (let left = count; left > 0; left--) cells.push(cell);
      digits = "";
    } else if (symbol >= "0" && symbol <= "9") digits += symbol;
    else fail("bad-value", `${place} has ${show(symbol)}, which is not in the legend`);
  }
  if (digits) fail("bad-value", `${place} ends in ${show(digits)}, which is not in the legend`);
}

/**
 * The one way in which a grid is written. `idAt` gives equal cells the same id, and `valueAt` is asked once for each id,
 * or for each cell if there are too many for a legend.
 */
export function writeGrid<T>(
  { width, height }: Pick<GridData, "width" | "height">,
  idAt: (index: number) => unknown,
  valueAt: (index: number) => T,
): GridData<T> {
  const symbols = new Map<unknown, string>();
  const legend: [string, T][] = [];
  const rows: string[] = [];
  for (let y = 0; y < height; y++) {
    let row = "";
    for (let index = y * width, end = index + width; index < end; ) {
      const [id, start] = [idAt(index), index];
      while (++index < end && idAt(index) === id);
      if (!symbols.has(id)) {
        if (symbols.size === SYMBOLS.length)
          return Object.freeze({ height, rows: arrayRows(width, height, valueAt), width });
        legend.push([SYMBOLS[symbols.size], valueAt(start)]);
        symbols.set(id, SYMBOLS[symbols.size]);
      }
      const [symbol, count] = [symbols.get(id) as string, index - start];
      row += count < SHORTEST_COUNTED_RUN ? symbol.repeat(count) : count + symbol;
    }
    rows.push(row);
  }
  const sorted = Object.fromEntries(legend.sort(([a], [b]) => compareText(a, b)));
  return Object.freeze({ height, legend: Object.freeze(sorted), rows: Object.freeze(rows), width });
}

function arrayRows<T>(width: number, height: number, valueAt: (index: number) => T): readonly (readonly T[])[] {
  const rowAt = (y: number): readonly T[] =>
    Object.freeze(Array.from({ length: width }, (_, x) => valueAt(y * width + x)));
  return Object.freeze(Array.from({ length: height }, (_, y) => rowAt(y)));
}

/** A grid's plain data as an array of rows, to read or change in a migration or a test. A grid takes that back. */
export function gridRows<T>(data: GridInput<T>): T[][];
export function gridRows(data: unknown): Json[][];
export function gridRows<T>(data: unknown): T[][] {
  const { width, height, cells } = readGrid(data, "the grid", (value) => value as T);
  return Array.from({ length: height }, (_, y) => cells.slice(y * width, (y + 1) * width));
}

/** For a tool that has no game: the cells of a value in a snapshot, if it is written as a grid. */
export function asGrid(value: Json | undefined): GridCells<Json> | undefined {
  if (!isPlainObject(value) || !("rows" in value && "width" in value && "height" in value)) return undefined;
  const read = attempt(() => readGrid(value, "", (cell) => cell as Json));
  return read.ok ? read.value : undefined;
}

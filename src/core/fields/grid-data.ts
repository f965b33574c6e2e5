/** A grid as plain data, as saves, scenes and migrations have it. Reading and writing it needs no game. */
import {
  compareText,
  expectArray,
  expectInteger,
  expectObject,
  expectWithin,
  fail,
  isPlainObject,
  type Json,
  MAX_GRID_CELLS,
  pathTo,
  show,
  unlessThrows,
} from "../../values/internal.ts";

/** No digit, and nothing that JSON or the portable spelling would escape. */
const SYMBOLS = ".#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!%&'()*+,-/:;<=>?@[]^_`{|}~";
/** A grid with more values than this is written cell by cell. */
export const MAX_LEGEND_ENTRIES = SYMBOLS.length;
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

/** The cells, row by row, as runs of one value. It takes no more room than the data that it was read from. */
export interface GridRuns<T> {
  readonly width: number;
  readonly height: number;
  readonly values: T[];
  /** For each of `values`, the index after its run's last cell. */
  readonly ends: number[];
}

export function checkGridSize(width: unknown, height: unknown, place: string): number {
  const [across, down] = Object.entries({ width, height }).map(([side, length]) =>
    expectInteger(length, `the ${side} of ${place}`, 0, MAX_GRID_CELLS),
  );
  expectWithin(across * down, MAX_GRID_CELLS, place, "cells");
  return across * down;
}

/** Reads a grid that is given as plain data. `convert` sees each entry of a legend once, or else each cell. */
export function readGrid<T>(data: unknown, place: string, convert: (value: unknown, place: string) => T): GridRuns<T> {
  const given = Array.isArray(data) ? { rows: data } : expectObject(data, place, ["width", "height", "legend", "rows"]);
  const rows = expectArray(given.rows, `${place}.rows`);
  const legend = given.legend === undefined ? undefined : readLegend(given.legend, `${place}.legend`, convert);
  const values: T[] = [];
  const ends: number[] = [];
  let filled = 0;
  function add(value: T, count: number): void {
    if (count === 0) return;
    if (filled === 0 || !Object.is(value, values[values.length - 1])) values.push(value);
    filled += count;
    expectWithin(filled, MAX_GRID_CELLS, place, "cells");
    ends[values.length - 1] = filled;
  }
  let { width } = given;
  for (const [y, row] of rows.entries()) {
    const [here, before] = [`${place}.rows[${y}]`, filled];
    if (legend) readRow(row, legend, add, here);
    else for (const [x, value] of expectArray(row, here).entries()) add(convert(value, `${place}[${x},${y}]`), 1);
    width ??= filled;
    if (y === 0) checkGridSize(width, rows.length, place);
    if (filled - before !== width)
      fail("bad-value", `${here} has ${filled - before} cells, and the grid is ${width} wide`);
  }
  if ((given.height ?? rows.length) !== rows.length)
    fail("bad-value", `${place} has ${rows.length} rows, and its height is ${show(given.height)}`);
  checkGridSize(width ?? 0, rows.length, place);
  return { width: ((width ?? 0) as number) + 0, height: rows.length, values, ends };
}

/** Gives the cell at an index. The indexes that it is asked for must not descend. */
export function cellReader<T>({ values, ends }: GridRuns<T>): (index: number) => T {
  let run = 0;
  return (index) => {
    while (ends[run] <= index) run++;
    return values[run];
  };
}

function readLegend<T>(data: unknown, place: string, convert: (value: unknown, place: string) => T): Map<string, T> {
  const entries = Object.entries(expectObject(data, place));
  for (const [symbol] of entries)
    if ([...symbol].length !== 1) fail("bad-value", `${place}: ${show(symbol)} is not one character`);
  return new Map(entries.map(([symbol, value]) => [symbol, convert(value, pathTo(place, symbol))]));
}

function readRow<T>(
  row: unknown,
  legend: ReadonlyMap<string, T>,
  add: (value: T, count: number) => void,
  place: string,
): void {
  if (typeof row !== "string") fail("bad-value", `${place} must be text, as the grid has a legend, got ${show(row)}`);
  let digits = "";
  for (const symbol of row) {
    if (legend.has(symbol)) {
      add(legend.get(symbol) as T, Number(digits || 1));
      digits = "";
    } else if (symbol >= "0" && symbol <= "9") digits += symbol;
    else fail("bad-value", `${place} has ${show(symbol)}, which is not in the legend`);
  }
  if (digits) fail("bad-value", `${place} ends in ${show(digits)}, which is not in the legend`);
}

/**
 * The one way in which a grid is written. `idAt` gives equal cells the same id, and `valueAt` is asked once for each id,
 * or for each cell if there are too many for a legend. `pastEqual` may skip the cells after one that are known to equal it.
 */
export function writeGrid<T>(
  { width, height }: Pick<GridData, "width" | "height">,
  idAt: (index: number) => unknown,
  valueAt: (index: number) => T,
  pastEqual = (index: number): number => index + 1,
): GridData<T> {
  const symbols = new Map<unknown, string>();
  const legend: [string, T][] = [];
  const rows: string[] = [];
  for (let y = 0; y < height; y++) {
    let row = "";
    for (let index = y * width, end = index + width; index < end; ) {
      const [id, start] = [idAt(index), index];
      do index = Math.min(pastEqual(index), end);
      while (index < end && idAt(index) === id);
      if (!symbols.has(id)) {
        if (symbols.size === MAX_LEGEND_ENTRIES)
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
  const runs = readGrid(data, "the grid", (value) => value as T);
  const { width, height } = runs;
  const cellAt = cellReader(runs);
  return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => cellAt(y * width + x)));
}

/** For a tool that has no game: the cells of a value in a snapshot, if it is written as a grid. */
export function asGrid(value: Json | undefined): GridRuns<Json> | undefined {
  if (!isPlainObject(value) || !("rows" in value && "width" in value && "height" in value)) return undefined;
  return unlessThrows(() => readGrid(value, "", (cell) => cell as Json));
}

/**
 * How to go through each kind of collection. Code that only visits items asks a field's `walk`, and knows no kind. Code
 * that must differ by kind switches over all of them, so that the compiler finds it when there is a new one.
 */
import { isPlainObject, mapValues, pathTo, stepTo } from "../../values/internal.ts";
import {
  type Cell,
  CHUNK_CELLS,
  type CollectionNode,
  cellAt,
  type GridNode,
  type Items,
  indexIn,
  type MapKey,
} from "./cell.ts";
import type { Field } from "./field.ts";
import type { Shape } from "./shape.ts";

/** Gives what is to stand in place of a value that is meant for a field. */
export type Change = (field: Field, value: unknown, place: string) => unknown;

export interface Differences {
  /** With a list's length, or a grid's width and height. */
  resized(...size: number[]): void;
  /** `key` is a map's key, or else an index. An item that is new has no `old`, and an entry that has gone has no `now`. */
  item(key: MapKey, old: Cell | undefined, now: Cell | undefined): void;
}

export interface Walk {
  /** The types directly in it, a map's key included. */
  readonly types: readonly Field[];
  /** How many levels its plain data puts around an item. */
  readonly levels: number;
  count(node: Cell): number;
  typeAt(index: number): Field;
  cellAt(node: Cell, index: number): Cell;
  /** What game code finds an item by: an index, a name, a key, or `x` and `y`. */
  addressOf(node: Cell, index: number): readonly MapKey[];
  /** The reverse of `addressOf`. It is negative if there is no such item. */
  indexAt(node: Cell, address: readonly MapKey[]): number;
  /** What an item adds to a path: `[2]`, `.count` or `[12,40]`. */
  stepTo(node: Cell, index: number): string;
  /** The nodes whose cells are its items. One may come many times. */
  leavesOf(node: Cell): readonly CollectionNode[];
  /** With no `old`, all of it differs. What the two share is skipped. */
  compare(old: Cell | undefined, node: Cell, found: Differences): void;
  /** A copy of plain data, with each key and item changed. What does not fit is left for the field to refuse. */
  mapPlain(value: unknown, place: string, change: Change): unknown;
}

const IN_ONE_NODE = {
  levels: 1,
  count: (node: Items): number => node.length,
  cellAt: (node: Items, index: number): Cell => node.at(index),
  leavesOf: (node: Items): Items[] => [node],
  stepTo(this: Walk, node: Cell, index: number): string {
    return stepTo(this.addressOf(node, index)[0]);
  },
};

export function listWalk(item: Field): Walk {
  return {
    ...IN_ONE_NODE,
    types: [item],
    typeAt: () => item,
    addressOf: (_, index) => [index],
    indexAt: ({ length }: Items, [at]: readonly number[]) => (at < 0 ? at + length : at < length ? at : -1),
    compare(old: Items | undefined, node: Items, found) {
      if (old?.length !== node.length) found.resized(node.length);
      compareCells(old, node, found);
    },
    mapPlain: (value, place, change) => mapItems(value, (held, index) => change(item, held, pathTo(place, index))),
  };
}

export function recordWalk(shape: Shape): Walk {
  const { namedFields } = shape;
  return {
    ...IN_ONE_NODE,
    types: namedFields.map(({ field }) => field),
    typeAt: (index) => namedFields[index].field,
    addressOf: (_, index) => [namedFields[index].name],
    indexAt: (_, [key]) => namedFields.findIndex(({ name }) => name === key),
    compare: compareCells,
    mapPlain: (value, place, change) =>
      mapValues(value, (held, key) => {
        const named = namedFields.find(({ name }) => name === key);
        return named ? change(named.field, held, `${place}.${key}`) : held;
      }),
  };
}

export function mapWalk(key: Field, item: Field): Walk {
  return {
    ...IN_ONE_NODE,
    types: [key, item],
    typeAt: () => item,
    addressOf: (node: Items, index) => [node.keyAt(index) as MapKey],
    indexAt: (node: Items, [name]) => indexIn(node, name),
    compare(old: Items | undefined, node: Items, found) {
      const [was, now] = [old, node].map((map) => new Map(map?.keys?.map((name, index) => [name, map.cells[index]])));
      for (const name of new Set([...was.keys(), ...now.keys()]))
        if (!Object.is(was.get(name), now.get(name))) found.item(name, was.get(name), now.get(name));
    },
    mapPlain(value, place, change) {
      const entries = value instanceof Map ? Object.fromEntries(value) : value;
      if (!isPlainObject(entries)) return value;
      return Object.fromEntries(
        Object.entries(entries).map(([text, held]) => [
          change(key, key.keyFrom(text), `a key of ${place}`),
          change(item, held, pathTo(place, text)),
        ]),
      );
    },
  };
}

export function gridWalk(item: Field): Walk {
  return {
    // An object, its rows and one row.
    levels: 3,
    count: ({ width, height }: GridNode) => width * height,
    cellAt,
    leavesOf: ({ cells }: GridNode) => cells,
    types: [item],
    typeAt: () => item,
    addressOf: ({ width }: GridNode, index) => [index % width, Math.floor(index / width)],
    indexAt: ({ width, height }: GridNode, [x, y]: readonly number[]) => (x < width && y < height ? y * width + x : -1),
    stepTo(node, index) {
      return `[${this.addressOf(node, index)}]`;
    },
    compare(old: GridNode | undefined, { width, height, cells: chunks }: GridNode, found) {
      const before = old?.width === width && old.height === height ? old.cells : undefined;
      if (!before) found.resized(width, height);
      for (const [index, chunk] of chunks.entries())
        if (before?.[index] !== chunk) compareCells(before?.[index], chunk, found, index * CHUNK_CELLS);
    },
    mapPlain(value, place, change) {
      const inRows = (rows: unknown): unknown =>
        mapItems(rows, (row, y) => mapItems(row, (held, x) => change(item, held, `${place}[${x},${y}]`)));
      const inLegend = (legend: unknown): unknown =>
        mapValues(legend, (held, symbol) => change(item, held, pathTo(place, symbol)));
      return mapValues(inRows(value), (part, name) => (name === "legend" ? inLegend(part) : inRows(part)));
    },
  };
}

function compareCells(old: CollectionNode | undefined, { cells }: CollectionNode, found: Differences, first = 0): void {
  const before = old?.cells;
  for (let index = 0; index < cells.length; index++)
    if (!Object.is(before?.[index], cells[index])) found.item(first + index, before?.[index], cells[index]);
}

function mapItems(value: unknown, change: (item: unknown, index: number) => unknown): unknown {
  return Array.isArray(value) ? value.map(change) : value;
}

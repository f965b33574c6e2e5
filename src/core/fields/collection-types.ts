/** The four collections as field types: how plain data is checked and becomes nodes, and how nodes become plain again. */
import {
  compareText,
  expectArray,
  expectObject,
  expectWithin,
  fail,
  MAX_LIST_ITEMS,
  MAX_MAP_ENTRIES,
  pathTo,
  plainOf,
} from "../../values/internal.ts";
import { type Cell, CollectionNode, type GridNode, type Items, type MapKey } from "./cell.ts";
import type * as Api from "./collection-api.ts";
import {
  defineField,
  type Field,
  type Fields,
  type Initial,
  type Lenses,
  type ReadonlyViews,
  type Values,
  type Views,
} from "./field.ts";
import type { GridData } from "./grid-data.ts";
import { filledGrid, gridFrom, plainGridOf } from "./grid-node.ts";
import { expectField, Shape } from "./shape.ts";
import { gridWalk, listWalk, mapWalk } from "./walk.ts";

const KEY_KINDS = ["string", "enum", "i32", "u32", "int", "entity"];

/** Items in order. It starts empty. */
export function list<I extends Field>(
  item: I,
): Field<readonly I["initial"][], "list", Lenses<Api.List<I>, Api.ReadonlyList<I>, Api.GivenList<I>>> {
  expectField(item, "the argument of field.list");
  function toCell(value: unknown, place: string): Items {
    const items = expectArray(plainOf(value), place);
    expectWithin(items.length, MAX_LIST_ITEMS, place, "items");
    return new CollectionNode(Array.from(items, (given, index) => item.toCell(given, `${place}[${index}]`)));
  }
  const fromCell = (node: Cell): unknown => Object.freeze((node as Items).cells.map((cell) => item.fromCell(cell)));
  return defineField({ kind: "list", item, walk: listWalk(item), toCell, fromCell }, []);
}

/** Named fields, as a component has. One that is omitted takes its initial value. */
export function record<F extends Fields>(
  fields: F,
): Field<Readonly<Values<F>>, "record", Lenses<Views<F>, ReadonlyViews<F>, Initial<F>>> {
  const shape = new Shape("field.record", fields);
  const toCell = (value: unknown, place: string): Items =>
    new CollectionNode(shape.toCells(expectObject(plainOf(value), place), place));
  const fromCell = (node: Cell): unknown => shape.fromCells((node as Items).cells);
  return defineField({ kind: "record", shape, walk: shape.walk, toCell, fromCell }, {});
}

/** Values by a key, which is text or an integer. It starts empty. As plain data it is an object. */
export function map<K extends Api.KeyField, V extends Field>(
  key: K,
  item: V,
): Field<
  Api.PlainMap<K, V["initial"]>,
  "map",
  Lenses<Api.FieldMap<K, V>, Api.ReadonlyFieldMap<K, V>, Api.GivenMap<K, V>>
> {
  if (!KEY_KINDS.includes(expectField(key, "the key of field.map").kind))
    fail("bad-definition", `the key of field.map must be one of ${KEY_KINDS.join(", ")}, got field.${key.kind}`);
  expectField(item, "the value of field.map");
  function toCell(value: unknown, place: string): Items {
    const given: [unknown, unknown][] =
      value instanceof Map
        ? [...value]
        : Object.entries(expectObject(plainOf(value), place)).map(([text, held]) => [key.keyFrom(text), held]);
    expectWithin(given.length, MAX_MAP_ENTRIES, place, "entries");
    const entries = given
      .map(([name, held]) => [checkKey(key, name, place), held] as const)
      .sort(([a], [b]) => (typeof a === "number" ? a - (b as number) : compareText(a, b as string)));
    return new CollectionNode(
      entries.map(([name, held]) => item.toCell(held, pathTo(place, name))),
      entries.map(([name]) => name),
    );
  }
  function fromCell(node: Cell): unknown {
    const { keys = [], cells } = node as Items;
    const entries = keys.map((name, index) => [String(name), item.fromCell(cells[index])] as const);
    return Object.freeze(Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b))));
  }
  return defineField({ kind: "map", key, item, walk: mapWalk(key, item), toCell, fromCell }, {});
}

export function checkKey(key: Field, given: unknown, place: string): MapKey {
  return key.fromCell(key.toCell(given, `a key of ${place}`)) as MapKey;
}

/** Cells by `x` and `y`. It starts at this size, with the initial value of `item` in each. */
export function grid<I extends Field>(
  item: I,
  width: number,
  height: number,
): Field<GridData<I["initial"]>, "grid", Lenses<Api.Grid<I>, Api.ReadonlyGrid<I>, Api.GivenGrid<I>>> {
  expectField(item, "the first argument of field.grid");
  const start = filledGrid(item, width, height, item.initialCell, "field.grid");
  const toCell = (value: unknown, place: string): GridNode => (value === start ? start : gridFrom(item, value, place));
  const fromCell = (node: Cell): unknown => plainGridOf(item, node as GridNode);
  return defineField({ kind: "grid", item, walk: gridWalk(item), toCell, fromCell }, start);
}

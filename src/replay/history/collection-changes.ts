/**
 * What changed in a collection, place by place. Each field of a record inside it has a path and a history of its own, such
 * as `Bag.items[].count`, so it can be renamed, added or removed like any other.
 */
import type { Entity, Field, Json } from "../../core/index.ts";
import { type Cell, CHUNK_CELLS, type CollectionNode, type GridNode, type Items } from "../../core/internal.ts";
import { mix, type Print, type ValuePrints } from "./print.ts";

/** A field type, with the index of the history that each part of it goes to. */
export interface Layout {
  readonly field: Field;
  readonly history: number;
  /** Of a record's slots, or the one of any other collection's items. */
  readonly inner: readonly Layout[];
}

/** `open` starts a history, and returns its index. */
export function layoutOf(field: Field, path: string, open: (path: string, field: Field) => number): Layout {
  function within(type: Field, here: string, history: number): Layout {
    const inner = type.shape
      ? type.shape.slots.map((slot) => layoutOf(slot.field, `${here}.${slot.name}`, open))
      : type.item
        ? [within(type.item, `${here}[]`, history)]
        : [];
    return { field: type, history, inner };
  }
  return within(field, path, open(path, field));
}

/** Whether a field's own history, apart from those of the records in it, holds entities. */
export function refers({ kind, key, item }: Field): boolean {
  return kind === "entity" || key?.kind === "entity" || (item !== undefined && refers(item));
}

export interface ChangeSink {
  readonly values: ValuePrints;
  standIn(entity: Entity): Print;
  /**
   * `print` is of the place and its new value. `entities` are the keys on the way there, and the value if it is one.
   * `before` is what the place held, unless it is new.
   */
  changed(history: number, print: Print, entities: readonly Entity[], before: unknown): void;
}

const [SIZE, REMOVED, ADDED] = [1, 2, 3];

/** With no `before`, everything has changed. The cost follows the nodes that differ. */
export function noteChanges(sink: ChangeSink, layout: Layout, before: Cell | undefined, now: Cell): void {
  function walk(layout: Layout, old: Cell | undefined, cell: Cell, place: Print, via: readonly Entity[]): void {
    if (Object.is(old, cell)) return;
    const { field, history, inner } = layout;
    const [was, node] = [old as Items | undefined, cell as Items];
    if (field.shape) {
      for (const [slot, held] of inner.entries()) walk(held, was?.cells[slot], node.cells[slot], place, via);
    } else if (field.key) walkMap(layout, was, node, place, via);
    else if (field.kind === "grid") walkGrid(layout, old as GridNode | undefined, cell as GridNode, place, via);
    else if (field.item) {
      if (was?.cells.length !== node.cells.length)
        sink.changed(history, mix(mix(place, SIZE), node.cells.length), via, was);
      for (const [index, item] of node.cells.entries())
        walk(inner[0], was?.cells[index], item, step(place, index), via);
    } else if (field.kind === "entity") {
      sink.changed(history, mix(place, sink.standIn(cell as Entity)), [...via, cell as Entity], old);
    } else {
      const print = sink.values.of(field.fromCell(cell) as Json);
      // A `json` value may be replaced by its equal.
      if (typeof old !== "object" || print !== sink.values.of(old as Json))
        sink.changed(history, mix(place, print), via, old);
    }
  }

  function walkMap(layout: Layout, was: Items | undefined, node: Items, place: Print, via: readonly Entity[]): void {
    const isEntity = layout.field.key?.kind === "entity";
    const [old, held] = [was, node].map((map) => new Map(map?.keys?.map((key, index) => [key, map.cells[index]])));
    for (const key of new Set([...old.keys(), ...held.keys()])) {
      if (Object.is(old.get(key), held.get(key))) continue;
      const here = step(place, isEntity ? sink.standIn(key as Entity) : sink.values.of(key));
      const through = isEntity ? [...via, key as Entity] : via;
      if (old.has(key) !== held.has(key))
        sink.changed(layout.history, mix(here, held.has(key) ? ADDED : REMOVED), through, was);
      if (held.has(key)) walk(layout.inner[0], old.get(key), held.get(key) as Cell, here, through);
    }
  }

  function walkGrid(
    layout: Layout,
    was: GridNode | undefined,
    grid: GridNode,
    place: Print,
    via: readonly Entity[],
  ): void {
    const { width, height, cells: chunks } = grid;
    const old: readonly CollectionNode[] = was?.width === width && was.height === height ? was.cells : [];
    if (old !== was?.cells) sink.changed(layout.history, mix(mix(mix(place, SIZE), width), height), via, was);
    for (const [chunk, { cells }] of chunks.entries()) {
      if (old[chunk] === chunks[chunk]) continue;
      for (let offset = 0; offset < cells.length; offset++)
        walk(layout.inner[0], old[chunk]?.cells[offset], cells[offset], step(place, chunk * CHUNK_CELLS + offset), via);
    }
  }

  walk(layout, before, now, 0, []);
}

function step(place: Print, key: number): Print {
  return mix(mix(place, 0), key);
}

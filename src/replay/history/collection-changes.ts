/**
 * What changed in a collection, place by place. Each field of a record inside it has a path and a history of its own, such
 * as `Bag.items[].count`, so it can be renamed, added or removed like any other.
 */
import type { Entity, Field, Json } from "../../core/index.ts";
import type { Cell } from "../../core/internal.ts";
import { mix, type Print, type ValuePrints } from "./print.ts";

/** A field type, with the index of the history that each part of it goes to. */
export interface Layout {
  readonly field: Field;
  readonly history: number;
  /** Of a record's fields, or the one of any other collection's items. */
  readonly inner: readonly Layout[];
}

/** `open` starts a history, and returns its index. */
export function layoutOf(field: Field, path: string, open: (path: string, field: Field) => number): Layout {
  function within(type: Field, here: string, history: number): Layout {
    const inner = type.shape
      ? type.shape.namedFields.map((named) => layoutOf(named.field, `${here}.${named.name}`, open))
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
  function visit(layout: Layout, old: Cell | undefined, cell: Cell, place: Print, via: readonly Entity[]): void {
    const { field, history } = layout;
    if (field.walk) {
      field.walk.compare(old, cell, {
        resized: (...size) => sink.changed(history, size.reduce(mix, mix(place, SIZE)), via, old),
        item(key, was, held) {
          if (field.shape) return visit(layout.inner[key as number], was, held as Cell, place, via);
          if (!field.key) return visit(layout.inner[0], was, held as Cell, step(place, key as number), via);
          const isEntity = field.key.kind === "entity";
          const here = step(place, isEntity ? sink.standIn(key as Entity) : sink.values.of(key));
          const through = isEntity ? [...via, key as Entity] : via;
          if (was === undefined) sink.changed(history, mix(here, ADDED), through, old);
          if (held === undefined) sink.changed(history, mix(here, REMOVED), through, old);
          else visit(layout.inner[0], was, held, here, through);
        },
      });
    } else if (field.kind === "entity") {
      sink.changed(history, mix(place, sink.standIn(cell as Entity)), [...via, cell as Entity], old);
    } else {
      const print = sink.values.of(field.fromCell(cell) as Json);
      // A `json` value may be replaced by its equal.
      if (typeof old !== "object" || print !== sink.values.of(old as Json))
        sink.changed(history, mix(place, print), via, old);
    }
  }

  if (!Object.is(before, now)) visit(layout, before, now, 0, []);
}

function step(place: Print, key: number): Print {
  return mix(mix(place, 0), key);
}

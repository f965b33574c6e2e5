/** Finds the entities in plain data that is meant for some fields, however deep in collections they are. */
import { isPlainObject } from "../values/expect.ts";
import { pathTo } from "../values/json-value.ts";
import { plainOf } from "../values/view.ts";
import { keyFrom } from "./collection-types.ts";
import { type Entity, type Field, holdsKind } from "./field.ts";
import type { Shape } from "./shape.ts";

/** Gives the entity that a reference stands for, or fails. */
export type Resolve = (reference: unknown, place: string) => Entity;

/** `values`, with each reference but 0 replaced by its entity. What does not fit the fields is left for them to refuse. */
export function withEntities({ slots }: Shape, values: unknown, place: string, resolve: Resolve): unknown {
  return mapValues(values, (value, key) => {
    const slot = slots.find(({ name }) => name === key);
    return slot ? withEntitiesIn(slot.field, value, `${place}.${key}`, resolve) : value;
  });
}

function withEntitiesIn(field: Field, given: unknown, place: string, resolve: Resolve): unknown {
  if (!holdsKind(field, "entity")) return given;
  const { kind, item, key, shape } = field;
  const value = plainOf(given);
  if (shape) return withEntities(shape, value, place, resolve);
  if (!item) return value === 0 ? 0 : resolve(value, place);
  const inItem = (held: unknown, step: string | number): unknown =>
    withEntitiesIn(item, held, pathTo(place, step), resolve);
  if (kind === "list") return mapItems(value, inItem);
  if (key) {
    const entries = value instanceof Map ? Object.fromEntries(value) : value;
    if (!isPlainObject(entries)) return value;
    return Object.fromEntries(
      Object.entries(entries).map(([text, held]) => [
        withEntitiesIn(key, keyFrom(key, text), `a key of ${place}`, resolve),
        inItem(held, text),
      ]),
    );
  }
  const inRows = (rows: unknown): unknown =>
    mapItems(rows, (row, y) => mapItems(row, (held, x) => withEntitiesIn(item, held, `${place}[${x},${y}]`, resolve)));
  return mapValues(inRows(value), (part, name) => (name === "legend" ? mapValues(part, inItem) : inRows(part)));
}

function mapItems(value: unknown, change: (item: unknown, index: number) => unknown): unknown {
  return Array.isArray(value) ? value.map(change) : value;
}

function mapValues(value: unknown, change: (item: unknown, key: string) => unknown): unknown {
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, change(item, key)]));
}

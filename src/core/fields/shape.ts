/** A named set of fields, as components, resources, intents and the config have. Its order is sorted, never declared. */

import { expectObject, expectText, isPlainObject, refuseName, show } from "../values/expect.ts";
import { fail } from "../values/failure.ts";
import type { Json, JsonObject } from "../values/json-value.ts";
import { isView, valuesOf } from "../values/view.ts";
import type { Entity, Field, Fields } from "./field.ts";

const RESERVED_FIELD_NAMES = ["__proto__", "constructor", "toJSON"];

export interface Slot {
  readonly name: string;
  readonly field: Field;
  /** `Position.x`, for messages. */
  readonly place: string;
}

export class Shape {
  readonly name: string;
  readonly slots: readonly Slot[];
  readonly #indexOf: ReadonlyMap<string, number>;
  readonly #initialCells: readonly Json[];

  constructor(name: string, fields: Fields) {
    this.name = name;
    this.slots = Object.keys(expectObject(fields, `the fields of ${name}`))
      .sort()
      .map((key) => slotOf(name, key, fields[key]));
    this.#indexOf = new Map(this.slots.map((slot, index) => [slot.name, index]));
    this.#initialCells = this.slots.map((slot) => slot.field.toCell(slot.field.initial, slot.place));
  }

  /** Checks `values` and returns one cell per slot. `place` stands for the shape's name in messages. */
  toCells(values: unknown, place?: string): Json[] {
    const cells = this.#initialCells.slice();
    if (values === undefined) return cells;
    const source = expectObject(isView(values) ? valuesOf(values) : values, place ?? this.name);
    for (const key in source) {
      const index = this.#indexOf.get(key) ?? refuseName("field", key, this.#indexOf.keys(), place ?? this.name);
      const slot = this.slots[index];
      cells[index] = slot.field.toCell(source[key], place === undefined ? slot.place : `${place}.${key}`);
    }
    return cells;
  }

  /** Checks `values` and returns a frozen copy that has every field. */
  complete(values: unknown, place?: string): JsonObject {
    const cells = this.toCells(values, place);
    const entries = this.slots.map((slot, index) => [slot.name, slot.field.fromCell(cells[index])]);
    return Object.freeze(Object.fromEntries(entries));
  }
}

function slotOf(owner: string, name: string, field: Field): Slot {
  const place = `${owner}.${expectText(name, `a field name of ${owner}`)}`;
  if (RESERVED_FIELD_NAMES.includes(name) || name.startsWith("$")) {
    fail("bad-definition", `${place}: that field name is reserved; choose another`);
  }
  if (typeof field?.toCell !== "function") {
    fail("bad-definition", `${place} must be a field type such as field.f64 or field.json([]), got ${show(field)}`);
  }
  return { name, field, place };
}

/** Gives the entity that a reference stands for, or fails. */
export type Resolve = (reference: unknown, place: string) => Entity;

/** `values`, with each reference in an entity field replaced by its entity. */
export function withEntities(shape: Shape, values: unknown, place: string, resolve: Resolve): unknown {
  if (!isPlainObject(values)) return values;
  const references = shape.slots.filter(
    ({ name, field }) => field.kind === "entity" && Object.hasOwn(values, name) && values[name] !== 0,
  );
  return {
    ...values,
    ...Object.fromEntries(references.map(({ name }) => [name, resolve(values[name], `${place}.${name}`)])),
  };
}

/** A named set of fields, as components, resources, intents and the config have. Its order is sorted, never declared. */

import { expectObject, expectText, fail, type JsonObject, plainOf, refuseName, show } from "../../values/internal.ts";
import type { Cell } from "./cell.ts";
import type { Field, Fields, Resolve } from "./field.ts";
import { recordWalk, type Walk } from "./walk.ts";

const RESERVED_FIELD_NAMES = ["__proto__", "constructor", "toJSON"];

export interface NamedField {
  readonly name: string;
  readonly field: Field;
  /** `Position.x`, for messages. */
  readonly place: string;
}

export class Shape {
  readonly name: string;
  readonly namedFields: readonly NamedField[];
  /** Of the fields, as JSON text. */
  readonly names: string;
  readonly walk: Walk;
  readonly #indexOf: ReadonlyMap<string, number>;
  readonly #initialCells: readonly Cell[];

  /** `isDeclared` is false for keys that were only observed. No view has those, so none is reserved. */
  constructor(name: string, fields: Fields, isDeclared = true) {
    this.name = name;
    this.namedFields = Object.keys(expectObject(fields, `the fields of ${name}`))
      .sort()
      .map((key) => namedFieldOf(name, isDeclared ? checkName(name, key) : key, fields[key]));
    this.#indexOf = new Map(this.namedFields.map((named, index) => [named.name, index]));
    this.names = JSON.stringify(this.namedFields.map((named) => named.name));
    this.walk = recordWalk(this);
    this.#initialCells = this.namedFields.map((named) => named.field.initialCell);
  }

  /** Checks `values` and returns one cell per field. `place` stands for the shape's name in messages. */
  toCells(values: unknown, place?: string): Cell[] {
    const cells = this.#initialCells.slice();
    if (values === undefined) return cells;
    const source = expectObject(plainOf(values), place ?? this.name);
    for (const key in source) {
      const index = this.#indexOf.get(key) ?? refuseName("field", key, this.#indexOf.keys(), place ?? this.name);
      const named = this.namedFields[index];
      cells[index] = named.field.toCell(source[key], place === undefined ? named.place : `${place}.${key}`);
    }
    return cells;
  }

  /** Checks `values` and returns a frozen copy that has every field. */
  complete(values: unknown, place?: string): JsonObject {
    return this.fromCells(this.toCells(values, place));
  }

  fromCells(cells: readonly Cell[]): JsonObject {
    const entries = this.namedFields.map((named, index) => [named.name, named.field.fromCell(cells[index])]);
    return Object.freeze(Object.fromEntries(entries));
  }

  /** Whether any of its fields holds an entity, at any depth. */
  get holdsEntities(): boolean {
    return this.namedFields.some(({ field }) => field.holds("entity"));
  }

  /** `values`, with each reference but 0 replaced by its entity. What does not fit the fields is left for them to refuse. */
  withEntities(values: unknown, place: string, resolve: Resolve): unknown {
    function inField(field: Field, given: unknown, here: string): unknown {
      if (!field.holds("entity")) return given;
      const value = plainOf(given);
      if (field.walk) return field.walk.mapPlain(value, here, inField);
      return value === 0 ? 0 : resolve(value, here);
    }
    return this.walk.mapPlain(values, place, inField);
  }
}

function checkName(owner: string, name: string): string {
  expectText(name, `a field name of ${owner}`);
  if (RESERVED_FIELD_NAMES.includes(name) || name.startsWith("$")) {
    fail("bad-definition", `${owner}.${name}: that field name is reserved; choose another`);
  }
  return name;
}

function namedFieldOf(owner: string, name: string, field: Field): NamedField {
  const place = `${owner}.${name}`;
  return { name, field: expectField(field, place), place };
}

export function expectField(field: Field, place: string): Field {
  if (typeof field?.toCell === "function") return field;
  return fail(
    "bad-definition",
    `${place} must be a field type such as field.f64 or field.list(field.i32), got ${show(field)}`,
  );
}

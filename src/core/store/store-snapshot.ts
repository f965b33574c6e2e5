/** The store's keys of a snapshot: how they are written, checked without a game, listed and loaded. */

import {
  expectArray,
  expectInteger,
  expectObject,
  type FieldValues,
  fail,
  fromPortable,
  isPlainObject,
  type Json,
  pathTo,
  refuse,
  refuseName,
  toPortable,
} from "../../values/internal.ts";
import { type Entity, MAX_ENTITY } from "../fields/field.ts";
import type { FieldHolder } from "../kernel/part.ts";
import { NAME } from "./names.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

export interface EntitySnapshot {
  readonly id: Entity;
  readonly components: { readonly [name: string]: FieldValues };
}

export interface StoreSnapshot {
  readonly resources: { readonly [name: string]: FieldValues };
  readonly nextEntity: Entity;
  readonly entities: readonly EntitySnapshot[];
}

export const STORE_KEYS: readonly (keyof StoreSnapshot)[] = ["resources", "nextEntity", "entities"];

export function saveStore(store: Store): StoreSnapshot {
  const entityAt = new Array<[string, FieldValues][]>(store.rowCount);
  for (const row of store.alive.rows()) entityAt[row] = [];
  for (const table of store.components) {
    for (const row of table.rows()) entityAt[row].push(entryOf(table, table.offsetOf(row)));
  }
  return {
    resources: Object.fromEntries(store.resources.map((table) => entryOf(table, 0))),
    nextEntity: store.nextEntity,
    entities: Array.from(store.alive.rows(), (row) => ({
      id: store.entities[row],
      components: Object.fromEntries(entityAt[row]),
    })),
  };
}

function entryOf({ shape: { name, namedFields }, columns }: Table, offset: number): [string, FieldValues] {
  const values: Record<string, Json> = {};
  for (let index = 0; index < namedFields.length; index++) {
    values[namedFields[index].name] = toPortable(namedFields[index].field.fromCell(columns[index][offset]) as Json);
  }
  return [name, values];
}

export function checkStoreSnapshot({ resources, entities, nextEntity }: Record<string, unknown>): void {
  expectFieldsByName(resources, "resources");
  let next = 1;
  for (const [index, entity] of expectArray(entities, "entities").entries()) {
    const place = `entities[${index}]`;
    const { id, components } = expectObject(entity, place, ["id", "components"]);
    next = expectInteger(id, `${place}.id, as ids ascend,`, next, MAX_ENTITY) + 1;
    expectFieldsByName(components, `${place}.components`);
  }
  expectInteger(nextEntity, "nextEntity", next, MAX_ENTITY + 1);
}

export function expectFieldsByName(data: unknown, place: string): void {
  const byName = expectObject(data, place);
  for (const name in byName) if (!isPlainObject(byName[name])) refuse(pathTo(place, name), "an object", byName[name]);
}

export function holdersInStore({ entities, resources }: StoreSnapshot): FieldHolder[] {
  const each = entities.map(({ id, components }): FieldHolder => ({ kind: "entity", entity: id, fields: components }));
  return [...each, { kind: "resource", fields: resources }];
}

/** `saved` has passed `checkStoreSnapshot`. */
export function loadStore(store: Store, saved: StoreSnapshot): void {
  fillRow(tablesByName(store.resources), 0, saved.resources, "resource", "resources");
  const tables = tablesByName(store.components);
  for (const [index, { id, components }] of saved.entities.entries()) {
    store.nextEntity = id;
    fillRow(tables, store.append(), components, "component", `entities[${index}].components`);
  }
  store.nextEntity = saved.nextEntity;
  const names = store.names.all();
  if (new Set(names).size < names.length) fail("bad-snapshot", "entities: two have the same name");
}

function tablesByName(tables: readonly Table[]): ReadonlyMap<string, Table> {
  return new Map(tables.map((table) => [table.stored.name, table]));
}

function fillRow(
  tables: ReadonlyMap<string, Table>,
  row: number,
  byName: EntitySnapshot["components"],
  kind: string,
  place: string,
): void {
  const declared = (): string[] => [...tables.keys()].filter((known) => known !== NAME.name);
  for (const [name, values] of Object.entries(byName)) {
    const table = tables.get(name) ?? refuseName(kind, name, declared(), place);
    const here = `${place}.${name}`;
    table.set(row, table.shape.toCells(fromPortable(values, here), here));
  }
}

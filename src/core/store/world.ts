/** The store's public face. It checks every call, and refuses writes while the gate is closed. */

import { fail, type Gate, refuse, refuseWrite, type View } from "../../values/internal.ts";
import type { External } from "../externals/external-part.ts";
import type { Entity } from "../fields/field.ts";
import { ColumnLender } from "./columns.ts";
import type { Visit } from "./compiled-loop.ts";
import type { AnyComponent, ComponentValue, Resource } from "./component.ts";
import { type Derived, DerivedValues } from "./derived.ts";
import { visitRows } from "./each.ts";
import { Query, type Term } from "./query.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";
import { GONE } from "./view.ts";
import type { ReadonlyWorld, World } from "./world-api.ts";

export function createWorld(store: Store, gate: Gate, external: (declared: External) => unknown): World {
  // The class is untyped where the interface derives a type from a declaration.
  return Object.freeze(new StoreWorld(store, gate, external)) as unknown as World;
}

/** For tools: the derived values that this world's systems get. */
export function derivedValuesOf(world: ReadonlyWorld): DerivedValues {
  return StoreWorld.derivedValuesOf(world as unknown as StoreWorld);
}

class StoreWorld implements Record<keyof World, unknown> {
  readonly external: (declared: External) => unknown;
  readonly #store: Store;
  readonly #gate: Gate;
  readonly #everything: Query;
  readonly #lender: ColumnLender;
  /** Systems have values of their own, so that nothing a reader does to one can reach them. */
  readonly #derived: { readonly forSystems: DerivedValues; readonly forReaders: DerivedValues };

  constructor(store: Store, gate: Gate, external: (declared: External) => unknown) {
    this.external = external;
    this.#store = store;
    this.#gate = gate;
    this.#everything = new Query(store);
    this.#lender = new ColumnLender(store);
    const values = (): DerivedValues => new DerivedValues(store, gate, this as unknown as World);
    this.#derived = { forSystems: values(), forReaders: values() };
  }

  static derivedValuesOf(world: StoreWorld): DerivedValues {
    return world.#derived.forSystems;
  }

  has(entity: Entity, component?: AnyComponent): boolean {
    const store = this.#store;
    return (component === undefined ? store.alive : store.tableOf(component, "component")).has(store.rowOf(entity));
  }

  get(entity: Entity, component: AnyComponent): View | undefined {
    return this.#store.tableOf(component, "component").view(this.#store.rowOf(entity), entity);
  }

  resource(resource: Resource): View | undefined {
    return this.#store.tableOf(resource, "resource").view(0, 0);
  }

  derived(declared: Derived): unknown {
    return this.#derived[this.#gate.open ? "forSystems" : "forReaders"].get(declared);
  }

  each(terms: readonly Term[], visit: Visit): void {
    if (isDeferred(visit)) refuseDeferred("each");
    visitRows(this.#store, this.#everything.narrow(terms), visit);
  }

  entities(terms: readonly Term[] = []): Entity[] {
    const { entities } = this.#store;
    const rows = this.#everything.narrow(terms).rows();
    const found: Entity[] = [];
    for (let index = 0; index < rows.length; index++) found.push(entities[rows[index]]);
    return found;
  }

  count(terms: AnyComponent | readonly Term[] = []): number {
    if (!Array.isArray(terms)) return this.#store.tableOf(terms as AnyComponent, "component").count;
    return this.#everything.narrow(terms).rows().length;
  }

  named(name: string): Entity {
    return this.#store.names.find(name) ?? 0;
  }

  nameOf(entity: Entity): string | undefined {
    return this.#store.names.of(entity);
  }

  setName(entity: Entity, name: string): void {
    if (!this.#gate.open) refuseWrite("name an entity");
    this.#store.names.set(this.#livingRow(entity, "name it"), name);
  }

  spawn(...components: ComponentValue[]): Entity {
    this.#mayGrow("spawn");
    const tables = components.map((value) => this.#tableFor(value));
    for (let index = 1; index < tables.length; index++) {
      if (tables.indexOf(tables[index]) < index) fail("bad-call", `spawn was given ${tables[index].stored.name} twice`);
    }
    const row = this.#store.append();
    for (let index = 0; index < tables.length; index++) tables[index].set(row, components[index].cells);
    return this.#store.entities[row];
  }

  despawn(entity: Entity): boolean {
    if (!this.#gate.open) refuseWrite("despawn");
    const row = this.#store.rowOf(entity);
    if (row !== GONE) this.#store.delete(row);
    return row !== GONE;
  }

  add(entity: Entity, value: ComponentValue): void {
    this.#mayGrow("add a component");
    const table = this.#tableFor(value);
    table.set(this.#livingRow(entity, "add to it"), value.cells);
  }

  remove(entity: Entity, component: AnyComponent): boolean {
    if (!this.#gate.open) refuseWrite("remove a component");
    return this.#store.tableOf(component, "component").delete(this.#store.rowOf(entity));
  }

  columns(terms: readonly Term[], visit: Visit): void {
    if (!this.#gate.open) refuseWrite("take columns");
    if (isDeferred(visit)) refuseDeferred("columns");
    const query = this.#everything.narrow(terms);
    this.#lender.lend(query.rows(), query.listed, visit);
  }

  #livingRow(entity: Entity, what: string): number {
    const row = this.#store.rowOf(entity);
    return row === GONE
      ? fail("no-entity", `there is no entity ${entity}; ask world.has(entity) before you ${what}`)
      : row;
  }

  /** Growing replaces the arrays, and writes to the old ones would be lost. Refused always, not just when full. */
  #mayGrow(what: string): void {
    if (!this.#gate.open) refuseWrite(what);
    if (this.#lender.depth > 0) fail("bad-call", `cannot ${what} inside world.columns; do it after the callback`);
  }

  #tableFor(value: ComponentValue): Table {
    if (value?.cells === undefined)
      refuse("a component to add", "called first, as in Position({ x: 1 }) or Tag()", value);
    return this.#store.tableOf(value.component, "component");
  }
}

/** Async functions and generators have a tag, and plain functions have none. It is asked once a loop, not once a row. */
function isDeferred(visit: Visit): boolean {
  return (visit as { [Symbol.toStringTag]?: string } | undefined)?.[Symbol.toStringTag] !== undefined;
}

function refuseDeferred(method: string): never {
  return fail(
    "bad-call",
    `the callback of world.${method} is async or a generator, so it would not finish in this tick. Keep its progress in the world, and count ticks`,
  );
}

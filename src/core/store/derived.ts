/**
 * Values that are computed from the state, and kept until it changes. None is saved or hashed. A builder can read its
 * sources and nothing else, so what it gives cannot depend on when it last ran.
 */

import { expectArray, expectFunction, expectText, fail, type Gate, refuse } from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import type { Entity } from "../fields/field.ts";
import { withGateShut } from "../kernel/run-systems.ts";
import { running, type Surroundings } from "../kernel/running.ts";
import type { AnyComponent, Resource } from "./component.ts";
import { lockDerived } from "./lock-derived.ts";
import type { Term } from "./query.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";
import type { ReadonlyWorld } from "./world-api.ts";

export type Source = AnyComponent | Resource | Derived;

/** The world, as far as a builder may see it. */
export type SourceWorld = Pick<ReadonlyWorld, "get" | "each" | "entities" | "count" | "resource" | "derived"> & {
  has(entity: Entity, component: AnyComponent): boolean;
};

export interface Derived<T = unknown> {
  readonly kind: "derived";
  readonly name: string;
  readonly sources: readonly Source[];
  readonly build: (context: { readonly world: SourceWorld }) => T;
}

/** Declares a value that `world.derived` builds from these components, resources and other derived values. */
export function derived<T>(name: string, sources: readonly Source[], build: Derived<T>["build"]): Derived<T> {
  expectText(name, "the name of a derived value");
  for (const source of expectArray(sources, `the sources of ${name}`) as Source[]) {
    if (!["component", "resource", "derived"].includes(source?.kind))
      refuse(`each source of ${name}`, "a component, a resource or a derived value", source);
  }
  return Object.freeze({
    kind: "derived",
    name,
    sources: Object.freeze([...sources]),
    build: expectFunction(build, `the builder of ${name}`),
  });
}

/** What a table held when a value was built. */
interface Seen {
  readonly table: Table;
  stamp: object;
  readonly entities: readonly Entity[];
  readonly columns: readonly (readonly Cell[])[];
}

interface Built {
  readonly value: unknown;
  readonly seen: readonly Seen[];
}

export class DerivedValues {
  readonly #store: Store;
  readonly #gate: Gate;
  readonly #world: ReadonlyWorld;
  readonly #built = new Map<Derived, Built>();

  constructor(store: Store, gate: Gate, world: ReadonlyWorld) {
    this.#store = store;
    this.#gate = gate;
    this.#world = world;
  }

  get(declared: Derived): unknown {
    const known = this.#built.get(declared);
    if (known?.seen.every((seen) => this.#isAsSeen(seen))) return known.value;
    if (declared?.kind !== "derived") refuse("the argument of world.derived", "from derived()", declared);
    const seen = [...this.#tablesOf(declared)].map((table) => this.#look(table));
    const surroundings = running.isPortable && running.current ? refusing(declared.name) : undefined;
    const value = withGateShut(this.#gate, surroundings, () => declared.build({ world: this.#worldFor(declared) }));
    lockDerived(value, declared.name);
    this.#built.set(declared, { value, seen });
    return value;
  }

  /** Those that have been built, each after its sources. */
  get declared(): Derived[] {
    return [...this.#built.keys()];
  }

  /** Has it built again when it is next asked for, as a load does. So are the values that it may hold parts of. */
  forget(declared: Derived): void {
    this.#built.delete(declared);
    for (const source of declared.sources) if (source.kind === "derived") this.forget(source);
  }

  #tablesOf({ sources }: Derived): Set<Table> {
    return new Set(
      sources.flatMap((source) =>
        source.kind === "derived" ? [...this.#tablesOf(source)] : this.#store.tableOf(source, source.kind),
      ),
    );
  }

  #look(table: Table): Seen {
    const rows = table.members();
    this.#store.drafts.seal();
    return {
      table,
      stamp: table.stamp(),
      entities: Array.from(rows, (row) => table.holderAt?.(row) ?? 0),
      columns: table.columns.map((column) => Array.from(rows, (row) => column[row])),
    };
  }

  /** A write of the same value, or a rewind over ticks that left the table alone, is no change. */
  #isAsSeen(seen: Seen): boolean {
    const { table, entities, columns } = seen;
    const stamp = table.stamp();
    if (stamp === seen.stamp) return true;
    const rows = table.members();
    const isSame =
      rows.length === entities.length &&
      rows.every((row, index) => (table.holderAt?.(row) ?? 0) === entities[index]) &&
      table.columns.every((column, fieldIndex) =>
        rows.every((row, index) => Object.is(column[row], columns[fieldIndex][index])),
      );
    if (isSame) seen.stamp = stamp;
    return isSame;
  }

  #worldFor({ name, sources }: Derived): SourceWorld {
    const world = this.#world;
    function source<S extends Source>(wanted: S): S {
      if (sources.includes(wanted)) return wanted;
      const what = wanted?.name ?? "whether an entity exists";
      return fail("bad-call", `the builder of ${name} reads ${what}, which is not among its sources`);
    }
    function terms<Terms extends readonly Term[]>(given: Terms): Terms {
      const all = expectArray(given, `a query in the builder of ${name}`) as Terms;
      for (const term of all) source("component" in term ? term.component : term);
      return all.some(({ kind }) => kind !== "without")
        ? given
        : fail("bad-call", `a query in the builder of ${name} must ask for one of its sources`);
    }
    return Object.freeze<SourceWorld>({
      has: (entity, component) => world.has(entity, source(component)),
      get: (entity, component) => world.get(entity, source(component)),
      each: (query, visit) => world.each(terms(query), visit),
      entities: (query = []) => world.entities(terms(query)),
      count: (query = []) => world.count(terms(Array.isArray(query) ? query : [query])),
      resource: (resource) => world.resource(source(resource)),
      derived: <T>(other: Derived<T>) => this.get(source(other)) as T,
    });
  }
}

/** What `ticktape/portable` gives a builder. The tick and the random streams are not among its sources. */
function refusing(name: string): Surroundings {
  const refuseTo = (what: string) => (): never =>
    fail(
      "read-only",
      `the builder of ${name} cannot ${what}, as a load would build another value. Do that in a system, and keep the result in a source`,
    );
  return { random: refuseTo("draw a random number"), now: refuseTo("read the clock") };
}

/** Finds the rows that match a list of components and filters, and keeps the answer until a member changes. */

import { refuse } from "../../values/internal.ts";
import type { AnyComponent, Filter } from "./component.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

export type Term = AnyComponent | Filter;

/** Queries form a tree by their terms, so a list written inline finds its query again without allocating. */
export class Query {
  /** The tables that the callback receives. */
  readonly listed: readonly Table[];
  readonly listedNames: string;
  /** How many rows `world.each` has been given by this query. */
  visits = 0;
  readonly #included: readonly Table[];
  readonly #excluded: readonly Table[];
  readonly #store: Store;
  readonly #narrower = new Map<Term, Query>();
  #rows: Int32Array | undefined;
  #version = -1;

  constructor(
    store: Store,
    listed: readonly Table[] = [],
    included: readonly Table[] = [],
    excluded: readonly Table[] = [],
  ) {
    this.#store = store;
    this.listed = listed;
    this.listedNames = JSON.stringify(listed.map(({ stored }) => stored.name));
    this.#included = included;
    this.#excluded = excluded;
  }

  narrow(terms: readonly Term[]): Query {
    if (!Array.isArray(terms)) refuse("a query", "an array of components", terms);
    let query: Query = this;
    for (let index = 0; index < terms.length; index++) {
      query = query.#narrower.get(terms[index]) ?? query.#add(terms[index]);
    }
    return query;
  }

  /** The matching rows, ascending. The array is never changed, which is what fixes the members of a loop. */
  rows(): Int32Array {
    let smallest = this.#included[0] ?? this.#store.alive;
    let version = this.#included.length === 0 ? smallest.version : 0;
    for (const table of this.#included) {
      version += table.version;
      if (table.count < smallest.count) smallest = table;
    }
    for (const table of this.#excluded) version += table.version;
    if (this.#rows && version === this.#version) return this.#rows;

    let rows = smallest.rows();
    for (const table of this.#included) {
      if (table !== smallest && table.count < this.#store.alive.count) rows = keep(rows, table, true);
    }
    for (const table of this.#excluded) if (table.count > 0) rows = keep(rows, table, false);
    this.#rows = rows;
    this.#version = version;
    return rows;
  }

  #add(term: Term): Query {
    const store = this.#store;
    const isFilter = term?.kind === "having" || term?.kind === "without";
    const table = store.tableOf(isFilter ? term.component : (term as AnyComponent), "component");
    const listed = isFilter ? this.listed : [...this.listed, table];
    const query =
      term.kind === "without"
        ? new Query(store, listed, this.#included, [...this.#excluded, table])
        : new Query(store, listed, [...this.#included, table], this.#excluded);
    this.#narrower.set(term, query);
    return query;
  }
}

/** The rows whose membership of `table` is as wanted: `rows` itself if that is all of them, as it mostly is. */
function keep(rows: Int32Array, table: Table, wanted: boolean): Int32Array {
  let count = 0;
  for (let index = 0; index < rows.length; index++) if (table.has(rows[index]) === wanted) count++;
  if (count === rows.length) return rows;
  const kept = new Int32Array(count);
  for (let index = 0, found = 0; found < count; index++) {
    if (table.has(rows[index]) === wanted) kept[found++] = rows[index];
  }
  return kept;
}

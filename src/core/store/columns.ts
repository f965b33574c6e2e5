/**
 * The call behind `world.columns`. It lends the fields themselves, but never the store's own rows or entities: a
 * typed array cannot be frozen, and queries, checkpoints and the hash all share the originals.
 */

import { attempt, unwrap } from "../../values/internal.ts";
import type { Column } from "../fields/column.ts";
import type { Field } from "../fields/field.ts";
import type { Visit } from "./compiled-loop.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

/** Copying a whole array beats picking from it, up to this many items for each one that is wanted. */
const MAX_COPIED_PER_ROW = 16;
/** Below this many rows, copying their entities costs less than reading a new closure's `length`. */
const MANY_ROWS = 512;

export class ColumnLender {
  /** How many callbacks are running, one inside another. */
  depth = 0;
  readonly #store: Store;
  /** One for each depth, so that an inner call leaves the rows of an outer one alone. */
  readonly #rows: Scratch[] = [];
  /** One for all depths, so that an inner call can look up a row of an outer one. */
  readonly #entities = new Scratch();
  /** Slow to read and impossible to write, but it needs no copying. */
  readonly #guardedEntities: object;

  constructor(store: Store) {
    this.#store = store;
    this.#guardedEntities = new Proxy(Object.freeze({}), {
      get(_, key) {
        const value: unknown = Reflect.get(store.entities, key);
        return typeof value === "number" ? value : undefined;
      },
    });
  }

  lend(rows: Int32Array, tables: readonly Table[], visit: Visit): void {
    this.#rows[this.depth] ??= new Scratch();
    const lentRows = this.#rows[this.depth].ofLength(rows.length);
    lentRows.set(rows);
    // Most callbacks name no parameter after the rows, and could reach the entities only through a rest or a default.
    const skipsCopy = rows.length >= MANY_ROWS && visit.length === tables.length + 1;
    const lentEntities = skipsCopy ? this.#guardedEntities : this.#entitiesAt(rows);
    this.depth++;
    for (const table of tables) {
      table.keepUnpacked();
      table.loans++;
      table.watcher?.beforeLoan();
    }
    const result = attempt(() => visit(...tables.map(numberColumns), lentRows, lentEntities));
    this.depth--;
    for (const table of tables) {
      table.loans--;
      table.watcher?.afterLoan();
      table.cells.isTouched = true;
    }
    unwrap(result);
  }

  /** Right at `rows`, and at a cost that follows their number, however large the world is. */
  #entitiesAt(rows: Int32Array): Int32Array {
    const { entities } = this.#store;
    const lent = this.#entities.ofLength(entities.length);
    if (entities.length <= MAX_COPIED_PER_ROW * rows.length) lent.set(entities);
    else for (let index = 0; index < rows.length; index++) lent[rows[index]] = entities[rows[index]];
    return lent;
  }
}

/** Memory that is used again, because allocating an array costs more than filling it. */
class Scratch {
  #whole = new Int32Array(0);
  #part = this.#whole;

  ofLength(length: number): Int32Array {
    if (this.#part.length === length) return this.#part;
    if (this.#whole.length < length) this.#whole = new Int32Array(length + (length >> 1));
    this.#part = this.#whole.subarray(0, length);
    return this.#part;
  }
}

/** Only these two kinds are lent out: any bits written to them are a value that a snapshot can hold. */
export function isLendable({ kind }: Field): boolean {
  return kind === "f64" || kind === "i32";
}

function numberColumns(table: Table): Record<string, Column> {
  if (table.lent) return table.lent;
  const columns: Record<string, Column> = {};
  for (const [index, { name, field }] of table.shape.namedFields.entries()) {
    if (isLendable(field)) columns[name] = table.columns[index];
  }
  table.lent = Object.freeze(columns);
  return columns;
}

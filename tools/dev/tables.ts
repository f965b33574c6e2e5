/** Holds the table of each dev match, and tells its pages of every change. */
import type { Table } from "./page/messages.ts";

/** Slow enough that rollbacks show from the start. */
const NEW_TABLE: Table = { delayMs: 40, jitterMs: 10, round: 0, isClosed: false };

export class Tables {
  readonly #tables = new Map<string, Table>();
  readonly #listeners = new Map<(table: Table) => void, string>();

  get(id: string): Table {
    return this.#tables.get(id) ?? NEW_TABLE;
  }

  change(id: string, changes: Partial<Table>): void {
    const table = { ...this.get(id), ...changes };
    this.#tables.set(id, table);
    for (const [listener, wanted] of this.#listeners) if (wanted === id) listener(table);
  }

  /** Calls `listener` at once and with each change, until the function that it returns is called. */
  subscribe(id: string, listener: (table: Table) => void): () => void {
    this.#listeners.set(listener, id);
    listener(this.get(id));
    return () => void this.#listeners.delete(listener);
  }
}

/** The store's part of the byte form in docs/formats.md. What has not changed since the last hash is copied, not found again. */
import { type CellWriter, Passage } from "../kernel/cell-writer.ts";
import type { AnyComponent, Resource } from "./component.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

interface Section {
  readonly table: Table;
  /** Its name and its entities, which hold for as long as its rows do. */
  readonly heading: Passage;
  readonly fields: Passage;
}

export class StoreHasher {
  readonly #store: Store;
  readonly #sections: readonly Section[];

  constructor(store: Store) {
    this.#store = store;
    this.#sections = store.groups.map((table) => ({ table, heading: new Passage(), fields: new Passage() }));
  }

  write(cells: CellWriter): void {
    const { nextEntity, entities, alive } = this.#store;
    cells.value(nextEntity);
    cells.holderRuns(entities, alive.rows());
    for (const { table, heading, fields } of this.#sections) {
      if (table.count === 0) continue;
      this.#writeHeading(cells, table, heading);
      writeFields(cells, table, fields);
    }
  }

  #writeHeading(cells: CellWriter, table: Table, heading: Passage): void {
    const rows = table.rows();
    if (cells.repeat(heading, rows)) return;
    const start = cells.length;
    const { kind, name } = table.stored as AnyComponent | Resource;
    cells.value(kind);
    cells.value(name);
    if (kind === "component") cells.holderRuns(this.#store.entities, rows);
    cells.remember(heading, rows, start);
  }
}

function writeFields(cells: CellWriter, table: Table, fields: Passage): void {
  const stamp = table.strictStamp();
  if (cells.repeat(fields, stamp)) return;
  const start = cells.length;
  cells.fields(table);
  cells.remember(fields, stamp, start);
}

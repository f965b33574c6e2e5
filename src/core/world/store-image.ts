/** Copies a store out and back at close to the speed of memory. An image is for this process only, never a file. */
import { type Column, copySpan, createColumn } from "./column.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

interface TableImage {
  readonly rows: Int32Array;
  readonly columns: readonly Column[];
}

export interface StoreImage {
  readonly entities: Int32Array;
  readonly nextEntity: number;
  readonly alive: Int32Array;
  readonly components: readonly TableImage[];
  readonly resources: readonly TableImage[];
}

/** Takes over the arrays of `reuse` where they are large enough. */
export function captureStore(store: Store, reuse?: StoreImage): StoreImage {
  const alive = store.alive.members();
  return {
    entities: reuse?.alive === alive ? reuse.entities : store.entities.slice(0, store.rowCount),
    nextEntity: store.nextEntity,
    alive,
    components: store.components.map((table, index) => captureTable(table, reuse?.components[index])),
    resources: store.resources.map((table, index) => captureTable(table, reuse?.resources[index])),
  };
}

export function restoreStore(store: Store, image: StoreImage): void {
  const oldEntities = store.entities;
  const newRowOf = (row: number): number => store.rowOf(oldEntities[row]);
  if (!store.alive.isCurrent(image.alive)) {
    store.entities = image.entities.slice();
    store.rowCount = image.entities.length;
    store.alive.reset(image.alive, newRowOf);
  }
  store.nextEntity = image.nextEntity;
  store.epoch++;
  for (const [index, table] of store.components.entries()) {
    const { rows } = image.components[index];
    if (!table.isCurrent(rows)) table.reset(rows, newRowOf);
    restoreCells(table, image.components[index]);
  }
  for (const [index, table] of store.resources.entries()) restoreCells(table, image.resources[index]);
}

/** The length of the span from the first member to the last, or 0 if picking the members out is cheaper. */
function spanOf(rows: Int32Array): number {
  const span = rows[rows.length - 1] - rows[0] + 1;
  return span <= 8 * rows.length ? span : 0;
}

function captureTable(table: Table, reuse: TableImage | undefined): TableImage {
  const rows = table.members();
  if (rows.length === 0) return reuse?.rows === rows ? reuse : { rows, columns: [] };
  const span = spanOf(rows);
  const length = span || rows.length;
  const columns = table.columns.map((source, slot) => {
    const old = reuse?.columns[slot];
    const target = old && old.length >= length ? old : createColumn(table.stored.shape.slots[slot].field.kind, length);
    if (span) copySpan(source, rows[0], target, 0, span);
    else for (let index = 0; index < length; index++) target[index] = source[rows[index]];
    return target;
  });
  return { rows, columns };
}

function restoreCells(table: Table, { rows, columns }: TableImage): void {
  for (let slot = 0; slot < columns.length; slot++) {
    const source = columns[slot];
    const target = table.columns[slot];
    const span = spanOf(rows);
    if (span) copySpan(source, 0, target, rows[0], span);
    else for (let index = 0; index < rows.length; index++) target[rows[index]] = source[index];
  }
}

/** Copies a store out and back at close to the speed of memory. An image is for this process only, never a file. */
import { type Column, copySpan, createColumn } from "../fields/column.ts";
import type { Store } from "./store.ts";
import type { Membership, Table } from "./table.ts";
import { GONE } from "./view.ts";

interface TableImage {
  readonly membership: Membership;
  /** If not 0, the columns hold this many rows from the first member on. Otherwise they hold the members alone. */
  readonly span: number;
  readonly columns: readonly Column[];
}

export interface StoreImage {
  readonly entities: Int32Array;
  readonly nextEntity: number;
  readonly layout: object;
  readonly alive: Membership;
  readonly components: readonly TableImage[];
  readonly resources: readonly TableImage[];
}

/** Takes over the arrays of `reuse` where they are large enough. */
export function captureStore(store: Store, reuse?: StoreImage): StoreImage {
  const hasSameRows = reuse?.layout === store.layout && reuse.entities.length === store.rowCount;
  return {
    entities: hasSameRows ? reuse.entities : store.entities.slice(0, store.rowCount),
    layout: store.layout,
    nextEntity: store.nextEntity,
    alive: store.alive.membership(),
    components: store.components.map((table, index) => captureTable(table, reuse?.components[index])),
    resources: store.resources.map((table, index) => captureTable(table, reuse?.resources[index])),
  };
}

export function restoreStore(store: Store, image: StoreImage): void {
  const newRows = store.layout === image.layout ? undefined : rowsIn(image, store);
  if (newRows || image.entities.length > store.rowCount) store.entities = image.entities.slice();
  store.rowCount = image.entities.length;
  store.nextEntity = image.nextEntity;
  store.layout = image.layout;
  store.epoch++;
  store.names.forget();
  const { components, resources } = store;
  for (let index = 0; index < components.length; index++) {
    components[index].restore(image.components[index].membership, newRows);
    restoreCells(components[index], image.components[index]);
  }
  // After the components, because they may borrow its old rows.
  store.alive.restore(image.alive, newRows);
  for (let index = 0; index < resources.length; index++) {
    resources[index].touch();
    restoreCells(resources[index], image.resources[index]);
  }
}

/** For each row of `store`, the row that its entity has in the image, or `GONE`. Both are sorted, so one pass does. */
function rowsIn({ entities }: StoreImage, store: Store): Int32Array {
  const newRows = new Int32Array(store.rowCount);
  for (let row = 0, found = 0; row < newRows.length; row++) {
    while (entities[found] < store.entities[row]) found++;
    newRows[row] = entities[found] === store.entities[row] ? found : GONE;
  }
  return newRows;
}

/** The length of the span from the first member to the last, or 0 if picking the members out is cheaper. */
function spanOf(rows: Int32Array): number {
  const span = rows[rows.length - 1] - rows[0] + 1;
  return span <= 8 * rows.length ? span : 0;
}

function captureTable(table: Table, reuse: TableImage | undefined): TableImage {
  const membership = table.membership();
  const { rows } = membership;
  if (rows.length === 0) return reuse?.membership === membership ? reuse : { membership, span: 0, columns: [] };
  const seats = table.members();
  const span = table.isPacked ? 0 : spanOf(rows);
  const length = span || rows.length;
  const columns = table.columns.map((source, slot) => {
    const old = reuse?.columns[slot];
    const { kind } = table.shape.slots[slot].field;
    // An image that is used again gets room to spare, or a growing table would outgrow it on every tick.
    const target = old && old.length >= length ? old : createColumn(kind, old ? length + (length >> 2) : length);
    if (span) copySpan(source, rows[0], target, 0, span);
    else for (let index = 0; index < length; index++) target[index] = source[seats[index]];
    return target;
  });
  return { membership, span, columns };
}

function restoreCells(table: Table, { membership: { rows }, span, columns }: TableImage): void {
  if (rows.length === 0) return;
  const seats = table.members();
  for (let slot = 0; slot < columns.length; slot++) {
    const source = columns[slot];
    const target = table.columns[slot];
    if (!span) for (let index = 0; index < rows.length; index++) target[seats[index]] = source[index];
    else if (!table.isPacked) copySpan(source, 0, target, rows[0], span);
    else for (let index = 0; index < rows.length; index++) target[seats[index]] = source[rows[index] - rows[0]];
  }
}

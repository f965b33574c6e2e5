/** Copies a store out and back at close to the speed of memory. An image is for this process only, never a file. */
import { type Column, copySpan, createColumn, gather, scatter } from "../fields/column.ts";
import type { Store } from "./store.ts";
import type { Membership, Table } from "./table.ts";
import { GONE } from "./view.ts";

/** With fewer members, or more rows for each, picking them out costs less than copying the rows around them too. */
const MIN_SPAN_MEMBERS = 32;
const MAX_SPAN_PER_MEMBER = 8;

interface TableImage {
  /** A table with this stamp holds the same as the image, so nothing need be copied either way. */
  readonly stamp: object;
  readonly membership: Membership;
  /** If not 0, the number columns hold this many rows from the first member on. Any other holds the members alone. */
  readonly span: number;
  readonly columns: Column[];
}

export interface StoreImage {
  /** The store's own array, not a copy: within a layout, no row ever gets another entity. */
  readonly entities: Int32Array;
  readonly rowCount: number;
  readonly nextEntity: number;
  readonly layout: object;
  readonly alive: Membership;
  readonly components: readonly TableImage[];
  readonly resources: readonly TableImage[];
}

/** Takes over the arrays of `reuse` where they are large enough. */
export function captureStore(store: Store, reuse?: StoreImage): StoreImage {
  return {
    entities: store.entities,
    rowCount: store.rowCount,
    layout: store.layout,
    nextEntity: store.nextEntity,
    alive: store.alive.membership(),
    components: store.components.map((table, index) => captureTable(table, reuse?.components[index])),
    resources: store.resources.map((table, index) => captureTable(table, reuse?.resources[index])),
  };
}

export function restoreStore(store: Store, image: StoreImage): void {
  const newRows = store.layout === image.layout ? undefined : rowsIn(image, store);
  if (newRows || image.rowCount > store.rowCount) store.entities = image.entities;
  store.rowCount = image.rowCount;
  store.nextEntity = image.nextEntity;
  store.layout = image.layout;
  store.epoch++;
  store.names.forget();
  const { components, resources } = store;
  for (let index = 0; index < components.length; index++)
    restoreTable(components[index], image.components[index], newRows);
  // After the components, because they may borrow its old rows.
  store.alive.restore(image.alive, newRows);
  for (let index = 0; index < resources.length; index++) restoreTable(resources[index], image.resources[index]);
}

/** For each row of `store`, the row that its entity has in the image, or `GONE`. Both are sorted, so one pass does. */
function rowsIn(image: StoreImage, store: Store): Int32Array {
  const entities = image.entities.subarray(0, image.rowCount);
  const newRows = new Int32Array(store.rowCount);
  for (let row = 0, found = 0; row < newRows.length; row++) {
    while (entities[found] < store.entities[row]) found++;
    newRows[row] = entities[found] === store.entities[row] ? found : GONE;
  }
  return newRows;
}

/** The length of the span from the first member to the last, or 0 if picking the members out is cheaper. */
function spanOf(rows: Int32Array): number {
  if (rows.length < MIN_SPAN_MEMBERS) return 0;
  const span = rows[rows.length - 1] - rows[0] + 1;
  return span <= MAX_SPAN_PER_MEMBER * rows.length ? span : 0;
}

function captureTable(table: Table, reuse: TableImage | undefined): TableImage {
  const stamp = table.strictStamp();
  if (stamp === reuse?.stamp) return reuse;
  const membership = table.membership();
  const { rows } = membership;
  const offsets = table.members();
  const span = table.isPacked ? 0 : spanOf(rows);
  const columns = reuse?.columns ?? [];
  for (let fieldIndex = 0; fieldIndex < table.columns.length && rows.length > 0; fieldIndex++) {
    const source = table.columns[fieldIndex];
    const isSpan = span > 0 && !Array.isArray(source);
    const length = isSpan ? span : rows.length;
    // An image that is used again gets room to spare, or a growing table would outgrow it on every tick.
    if (fieldIndex === columns.length || columns[fieldIndex].length < length)
      columns[fieldIndex] = createColumn(
        table.shape.namedFields[fieldIndex].field.kind,
        reuse ? length + (length >> 2) : length,
      );
    if (isSpan) copySpan(source, rows[0], columns[fieldIndex], 0, span);
    else gather(source, offsets, columns[fieldIndex]);
  }
  return { stamp, membership, span, columns };
}

function restoreTable(table: Table, { stamp, membership, span, columns }: TableImage, newRows?: Int32Array): void {
  if (table.strictStamp() === stamp) return;
  table.restore(membership, newRows);
  const { rows } = membership;
  const offsets = table.members();
  for (let fieldIndex = 0; fieldIndex < columns.length && rows.length > 0; fieldIndex++) {
    const source = columns[fieldIndex];
    const target = table.columns[fieldIndex];
    if (!span || Array.isArray(source)) scatter(source, target, offsets);
    else if (!table.isPacked) copySpan(source, 0, target, rows[0], span);
    else for (let index = 0; index < rows.length; index++) target[offsets[index]] = source[rows[index] - rows[0]];
  }
  table.stampAs(stamp);
}

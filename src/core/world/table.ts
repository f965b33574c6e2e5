/**
 * One component for all entities: a column per field and a bit per row. Every table uses the store's rows, so
 * adding or removing a component moves nothing, and ascending rows are ascending entities.
 */
import type { Stored } from "../declare/component.ts";
import type { Gate } from "../gate.ts";
import type { Json } from "../json-value.ts";
import { type Column, copySpan, createColumn } from "./column.ts";
import { GONE, type View } from "./view.ts";

const MIN_CAPACITY = 8;
const NO_ROWS = new Int32Array(0);

export class Table {
  readonly stored: Stored;
  readonly gate: Gate;
  columns: Column[];
  /** The view of each row that has been asked for one. */
  views: (View | undefined)[] = [];
  count = 0;
  /** Rises whenever the set of members changes. */
  version = 0;
  #bits = NO_ROWS;
  #capacity = 0;
  #members: Int32Array | undefined = NO_ROWS;

  constructor(stored: Stored, gate: Gate) {
    this.stored = stored;
    this.gate = gate;
    this.columns = stored.shape.slots.map((slot) => createColumn(slot.field.kind, 0));
  }

  has(row: number): boolean {
    return row >= 0 && row < this.#capacity && (this.#bits[row >> 5] & (1 << row)) !== 0;
  }

  /** The member rows, ascending. The array is never changed: other members mean another array. */
  members(): Int32Array {
    if (this.#members) return this.#members;
    const bits = this.#bits;
    const rows = new Int32Array(this.count);
    for (let word = 0, found = 0; found < rows.length; word++) {
      for (let rest = bits[word]; rest !== 0; rest &= rest - 1)
        rows[found++] = (word << 5) + 31 - Math.clz32(rest & -rest);
    }
    this.#members = rows;
    return rows;
  }

  /** Whether `rows` is the very array that `members` returns, which means that nothing has come, gone or moved. */
  isCurrent(rows: Int32Array): boolean {
    return this.#members === rows;
  }

  set(row: number, cells: readonly Json[]): void {
    if (!this.has(row)) {
      if (row >= this.#capacity) this.#grow(row + 1 + (row >> 1));
      this.#bits[row >> 5] |= 1 << row;
      this.count++;
      this.version++;
      this.#members = undefined;
    }
    for (let index = 0; index < cells.length; index++) this.columns[index][row] = cells[index];
  }

  delete(row: number): boolean {
    if (!this.has(row)) return false;
    this.#bits[row >> 5] &= ~(1 << row);
    this.count--;
    this.version++;
    this.#members = undefined;
    const view = this.views[row];
    if (view) {
      this.stored.viewClass.move(view, GONE);
      this.views[row] = undefined;
    }
    return true;
  }

  view(row: number, entity: number): View | undefined {
    if (!this.has(row)) return undefined;
    this.views[row] ??= new this.stored.viewClass(this, row, entity);
    return this.views[row];
  }

  /**
   * Makes `rows` the members, and leaves their cells for the caller to fill. Each view moves to `newRowOf` its old
   * row, or goes stale if that is no member. The columns are new ones if the old are too small or far too large.
   */
  reset(rows: Int32Array, newRowOf: (row: number) => number): void {
    const { views, stored } = this;
    const oldRows = this.members();
    const needed = rows.length === 0 ? 0 : rows[rows.length - 1] + 1;
    if (needed > this.#capacity || this.#capacity > 4 * needed + 256) this.#allocate(needed + (needed >> 1));
    else this.#bits.fill(0);
    for (let index = 0; index < rows.length; index++) this.#bits[rows[index] >> 5] |= 1 << rows[index];
    this.count = rows.length;
    this.version++;
    this.#members = rows;
    this.views = new Array<View | undefined>(this.#capacity).fill(undefined);
    for (let index = 0; index < oldRows.length; index++) {
      const view = views[oldRows[index]];
      if (!view) continue;
      const row = newRowOf(oldRows[index]);
      const kept = this.has(row);
      stored.viewClass.move(view, kept ? row : GONE);
      if (kept) this.views[row] = view;
    }
  }

  /** Moves each member down to `newRows[row]`, in order. */
  compact(newRows: Int32Array): void {
    const { columns } = this;
    const from = this.members();
    const to = from.map((row) => newRows[row]);
    this.reset(to, (row) => newRows[row]);
    for (const [slot, target] of this.columns.entries()) {
      const source = columns[slot];
      for (let index = 0; index < from.length; index++) target[to[index]] = source[from[index]];
    }
  }

  #allocate(capacity: number): void {
    this.#capacity = capacity;
    this.#bits = new Int32Array((capacity + 31) >> 5);
    this.columns = this.stored.shape.slots.map((slot) => createColumn(slot.field.kind, capacity));
  }

  #grow(capacity: number): void {
    const { columns } = this;
    const bits = this.#bits;
    this.#allocate(Math.max(capacity, MIN_CAPACITY));
    this.#bits.set(bits);
    for (const [slot, old] of columns.entries()) copySpan(old, 0, this.columns[slot], 0, old.length);
    // Grown in place, because a running loop holds on to it.
    while (this.views.length < this.#capacity) this.views.push(undefined);
  }
}

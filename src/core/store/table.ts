/**
 * One component for all entities: a column per field and a bit per row. Every table uses the store's rows, so
 * adding or removing a component moves nothing, and ascending rows are ascending entities.
 */

import type { Keeper } from "../collections/handle.ts";
import type { Cell, Drafts } from "../fields/cell.ts";
import { type Column, copySpan, createColumn } from "../fields/column.ts";
import type { Entity } from "../fields/field.ts";
import type { Shape } from "../fields/shape.ts";
import type { FieldGroup } from "../kernel/part.ts";
import type { Gate } from "../values/gate.ts";
import type { View } from "../values/view.ts";
import type { Stored } from "./component.ts";
import { bitsOf, endOf, hasBit, lowestRow, rowsOf, wordsFor } from "./row-bits.ts";
import { GONE } from "./view.ts";

const MIN_CAPACITY = 8;
const NO_ROWS = new Int32Array(0);
const NO_MEMBERS: Membership = { rows: NO_ROWS, bits: NO_ROWS };

/** Which rows were members at some moment. Neither array is ever changed. */
export interface Membership {
  readonly rows: Int32Array;
  readonly bits: Int32Array;
}

export class Table implements FieldGroup {
  readonly stored: Stored;
  readonly shape: Shape;
  readonly holderAt: FieldGroup["holderAt"];
  readonly gate: Gate;
  columns: Column[] = [];
  /** The gate and the columns again, by name: a generated accessor reaches these faster than an array's items. */
  readonly cells: Keeper & { [column: `column${number}`]: Column };
  /** What `world.columns` lends out, by field name. It is made again when the columns are. */
  lent: Readonly<Record<string, Column>> | undefined;
  /** The view of each row that has been asked for one. It grows in place, because a running loop holds on to it. */
  views: (View | undefined)[] = [];
  count = 0;
  /** Rises whenever the set of members changes. */
  version = 0;
  /** How many calls of `world.columns` have its arrays now. */
  loans = 0;
  #stamp = 0;
  readonly #alive: Table | undefined;
  #bits: Int32Array = NO_ROWS;
  #capacity = 0;
  #members: Int32Array | undefined = NO_ROWS;
  #membership: Membership = NO_MEMBERS;

  /** `alive` is the table of all living entities, whose rows this one shares for as long as it has them all. */
  constructor(stored: Stored, gate: Gate, drafts: Drafts, entityAt?: (row: number) => Entity, alive?: Table) {
    this.stored = stored;
    this.shape = stored.shape;
    this.holderAt = entityAt;
    this.gate = gate;
    this.cells = { gate, drafts, era: 0, isTouched: false };
    this.#alive = alive;
    this.#allocate(0);
  }

  has(row: number): boolean {
    return hasBit(this.#bits, row);
  }

  /** The member rows, ascending. The array is never changed: other members mean another array. */
  members(): Int32Array {
    this.#members ??= this.count === this.#alive?.count ? this.#alive.members() : rowsOf(this.#bits, this.count);
    return this.#members;
  }

  membership(): Membership {
    const rows = this.members();
    if (this.#membership.rows !== rows) this.#membership = { rows, bits: this.#bits.slice(0, wordsFor(endOf(rows))) };
    return this.#membership;
  }

  /** A number that has changed if anything in the table may have. */
  stamp(): number {
    if (this.cells.isTouched || this.loans > 0) this.#stamp++;
    this.cells.isTouched = false;
    return this.#stamp + this.version;
  }

  /** Call when cells have been replaced other than through their views. */
  touch(): void {
    this.cells.isTouched = true;
    this.cells.era++;
  }

  set(row: number, cells: readonly Cell[]): void {
    if (this.has(row)) {
      const view = this.views[row];
      if (view) this.stored.viewClass.held?.(view).retire();
      this.touch();
    } else {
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
    this.#retireView(row);
    return true;
  }

  view(row: number, entity: number): View | undefined {
    if (!this.has(row)) return undefined;
    return this.views[row] ?? this.#keepView(row, new this.stored.viewClass(this, row, entity));
  }

  /**
   * Returns to earlier members, and leaves their cells for the caller to fill. A view goes stale if its entity is
   * not among them. `newRows` gives the new place of each current row, and is left out if no row has moved.
   */
  restore(membership: Membership, newRows?: Int32Array): void {
    this.touch();
    if (membership.rows === this.#members && (!newRows || this.count === 0)) return;
    const { rows, bits } = membership;
    if (newRows) this.#moveViews(newRows, bits);
    else this.#retireViewsOutside(bits);
    const needed = endOf(rows);
    if (needed > this.#capacity || this.#capacity > 4 * needed + 256) this.#allocate(needed + (needed >> 3));
    else this.#bits.fill(0, bits.length);
    this.#bits.set(bits);
    this.count = rows.length;
    this.version++;
    this.#members = rows;
    this.#membership = membership;
  }

  /** Moves each member down to `newRows[row]`, in order. */
  compact(newRows: Int32Array): void {
    const { columns } = this;
    const from = this.members();
    const rows = new Int32Array(from.length);
    for (let index = 0; index < from.length; index++) rows[index] = newRows[from[index]];
    this.restore({ rows, bits: bitsOf(rows) }, newRows);
    for (const [slot, target] of this.columns.entries()) {
      const source = columns[slot];
      for (let index = 0; index < from.length; index++) target[rows[index]] = source[from[index]];
    }
  }

  #keepView(row: number, view: View): View {
    const { views } = this;
    while (views.length < row) views.push(undefined);
    views[row] = view;
    return view;
  }

  #retireView(row: number): void {
    const view = this.views[row];
    if (!view) return;
    this.stored.viewClass.move(view, GONE);
    this.cells.era++;
    this.views[row] = undefined;
  }

  #retireViewsOutside(kept: Int32Array): void {
    const bits = this.#bits;
    const words = Math.min(bits.length, wordsFor(this.views.length));
    for (let word = 0; word < words; word++) {
      const lost = word < kept.length ? bits[word] & ~kept[word] : bits[word];
      for (let rest = lost; rest !== 0; rest &= rest - 1) this.#retireView(lowestRow(word, rest));
    }
  }

  #moveViews(newRows: Int32Array, kept: Int32Array): void {
    const { views } = this;
    if (views.length === 0) return;
    this.views = [];
    for (const oldRow of this.members()) {
      const view = views[oldRow];
      if (!view) continue;
      const row = newRows[oldRow];
      const isKept = hasBit(kept, row);
      this.stored.viewClass.move(view, isKept ? row : GONE);
      if (isKept) this.#keepView(row, view);
    }
  }

  #allocate(capacity: number): void {
    this.#capacity = capacity;
    this.lent = undefined;
    this.#bits = capacity === 0 ? NO_ROWS : new Int32Array(wordsFor(capacity));
    this.columns = this.shape.slots.map((slot) => createColumn(slot.field.kind, capacity));
    for (let index = 0; index < this.columns.length; index++) this.cells[`column${index}`] = this.columns[index];
  }

  #grow(capacity: number): void {
    const { columns } = this;
    const bits = this.#bits;
    this.#allocate(Math.max(capacity, MIN_CAPACITY));
    this.#bits.set(bits);
    for (const [slot, old] of columns.entries()) copySpan(old, 0, this.columns[slot], 0, old.length);
  }
}

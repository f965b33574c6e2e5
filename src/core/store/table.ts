/**
 * One component for all entities: a column per field and a bit per row. Every table uses the store's rows, so
 * ascending rows are ascending entities. A member's offset is its index in the columns. That is its row, unless the
 * table is packed: one that few of the rows are in hands out offsets, so that its size follows its members.
 */

import type { Gate, View } from "../../values/internal.ts";
import type { Keeper } from "../collections/handle.ts";
import type { Cell, Drafts } from "../fields/cell.ts";
import { type Column, copySpan, createColumn } from "../fields/column.ts";
import type { Entity } from "../fields/field.ts";
import type { Shape } from "../fields/shape.ts";
import type { FieldGroup } from "../kernel/part.ts";
import type { Stored } from "./component.ts";
import { PackedOffsets } from "./packed-offsets.ts";
import { addRows, bitsOf, endOf, forEachMissing, hasBit, rowsOf, wordsFor } from "./row-bits.ts";
import { GONE } from "./view.ts";

const MIN_CAPACITY = 8;
/** Up to this many rows, packing saves too little to repay looking offsets up. */
const MAX_UNPACKED_ROWS = 128;
/** Rows for each member. They are apart so that a table near one of them does not go back and forth. */
const PACK_ABOVE = 16;
const UNPACK_BELOW = 8;
const NO_ROWS = new Int32Array(0);
const NO_MEMBERS: Membership = { rows: NO_ROWS, bits: NO_ROWS };

const SHUT: Gate = Object.freeze({ open: false });

/** Is told of every way in which game code may change a table. */
export interface TableWatcher {
  /** With no field, the row is about to join, leave or be replaced. With no cell, a collection is about to change in place. */
  beforeWrite(row: number, fieldIndex?: number, cell?: Cell): void;
  beforeLoan(): void;
  afterLoan(): void;
}

interface Cells extends Keeper {
  /** Set while the table is watched. A view calls it before it writes. */
  announce: ((offset: number, fieldIndex: number, cell?: Cell) => void) | undefined;
  [column: `column${number}`]: Column;
}

/** Which rows were members at some moment. Neither array is ever changed. */
export interface Membership {
  readonly rows: Int32Array;
  /** Left out by a packed table, whose bits would outweigh its rows. */
  readonly bits: Int32Array | undefined;
}

export class Table implements FieldGroup {
  readonly stored: Stored;
  readonly shape: Shape;
  readonly holderAt: FieldGroup["holderAt"];
  readonly gate: Gate;
  columns: Column[] = [];
  /** The gate and the columns again, by name: a generated accessor reaches these faster than an array's items. */
  readonly cells: Cells;
  /** What `world.columns` lends out, by field name. It is made again when the columns are. */
  lent: Readonly<Record<string, Column>> | undefined;
  /** By row, and empty while the table is packed. It changes in place, because a running loop holds on to it. */
  readonly views: (View | undefined)[] = [];
  count = 0;
  /** Rises whenever the set of members changes. */
  version = 0;
  /** How many calls of `world.columns` have its arrays now. */
  loans = 0;
  watcher: TableWatcher | undefined;
  #stamp: object = {};
  readonly #alive: Table | undefined;
  #bits: Int32Array = NO_ROWS;
  #capacity = 0;
  #offsets: PackedOffsets | undefined;
  #mayPack: boolean;
  /** The view of each offset that has been asked for one. */
  #viewsByOffset = this.views;
  /** The members as they were at `#listedVersion`. */
  #rows: Int32Array = NO_ROWS;
  #listedVersion = 0;
  #membership: Membership = NO_MEMBERS;

  /** `alive` is the table of all living entities, whose rows this one shares for as long as it has them all. */
  constructor(stored: Stored, gate: Gate, drafts: Drafts, entityAt?: (row: number) => Entity, alive?: Table) {
    this.stored = stored;
    this.shape = stored.shape;
    this.holderAt = entityAt && ((offset) => entityAt(this.#rowAt(offset)));
    this.gate = gate;
    this.cells = { gate, quickGate: gate, announce: undefined, drafts, era: 0, isTouched: false };
    this.#alive = alive;
    this.#mayPack = alive !== undefined;
    this.#allocate(0);
  }

  get isPacked(): boolean {
    return this.#offsets !== undefined;
  }

  has(row: number): boolean {
    return hasBit(this.#bits, row);
  }

  /** `row` must be a member. */
  offsetOf(row: number): number {
    return this.#offsets ? this.#offsets.of(row) : row;
  }

  /** The member rows, ascending. The array is never changed: other members mean another array. */
  rows(): Int32Array {
    if (this.#listedVersion === this.version) return this.#rows;
    this.#rows = this.count === this.#alive?.count ? this.#alive.rows() : rowsOf(this.#bits, this.count, this.#rows);
    this.#listedVersion = this.version;
    return this.#rows;
  }

  /** The offset of each of `rows()`. */
  members(): Int32Array {
    return this.#offsets ? this.#offsets.list(this.rows()) : this.rows();
  }

  membership(): Membership {
    const rows = this.rows();
    if (this.#membership.rows !== rows)
      this.#membership = { rows, bits: this.#offsets ? undefined : this.#bits.slice(0, wordsFor(endOf(rows))) };
    return this.#membership;
  }

  /** Stands for all that the table holds: it is another object if anything may have changed. */
  stamp(): object {
    if (this.cells.isTouched || this.loans > 0) this.stampAs({});
    return this.#stamp;
  }

  /** Call when the table holds just what `stamp` stood for. */
  stampAs(stamp: object): void {
    this.#stamp = stamp;
    this.cells.isTouched = false;
  }

  /** As `stamp`, but it also allows for a game that keeps an array of `world.columns`, and writes to it unseen. */
  strictStamp(): object {
    return this.lent ? {} : this.stamp();
  }

  /** Call when cells have been replaced other than through their views. */
  touch(): void {
    this.cells.isTouched = true;
    this.cells.era++;
  }

  watch(watcher: TableWatcher | undefined): void {
    this.watcher = watcher;
    this.cells.quickGate = watcher ? SHUT : this.gate;
    this.cells.announce = watcher && ((offset, index, cell) => watcher.beforeWrite(this.#rowAt(offset), index, cell));
  }

  set(row: number, cells: readonly Cell[]): void {
    this.watcher?.beforeWrite(row);
    const offset = this.has(row) ? this.#clear(row) : this.#join(row);
    for (let index = 0; index < cells.length; index++) this.columns[index][offset] = cells[index];
  }

  delete(row: number): boolean {
    if (!this.has(row)) return false;
    this.watcher?.beforeWrite(row);
    this.#bits[row >> 5] &= ~(1 << row);
    this.count--;
    this.version++;
    this.cells.isTouched = true;
    this.#vacate(row);
    return true;
  }

  view(row: number, entity: number): View | undefined {
    if (!this.has(row)) return undefined;
    const offset = this.offsetOf(row);
    return this.#viewsByOffset[offset] ?? this.#keepView(offset, new this.stored.viewClass(this, offset, entity));
  }

  /** From now on a member's offset is its row, as `world.columns` promises. */
  keepUnpacked(): void {
    this.#mayPack = false;
    if (this.#offsets) this.#move(this.membership(), false);
  }

  /**
   * Returns to earlier members, and leaves their cells for the caller to fill. A view goes stale if its entity is
   * not among them. `newRows` gives the new place of each current row, and is left out if no row has moved.
   */
  restore(membership: Membership, newRows?: Int32Array): void {
    this.touch();
    const { rows, bits } = membership;
    if (rows === this.#rows && this.#listedVersion === this.version && (!newRows || this.count === 0)) return;
    const packs = this.#shouldPack(rows.length, endOf(rows));
    if (newRows || packs !== this.isPacked || !this.#fits(packs ? rows.length : endOf(rows))) {
      this.#assignOffsets(membership, packs, newRows);
    } else {
      const leave = (row: number): void => this.#vacate(row);
      if (this.#offsets) this.#offsets.change(this.rows(), rows, leave);
      else if (this.views.length > 0) forEachMissing(this.#bits, bits ?? bitsOf(rows), leave);
      this.#adopt(membership);
    }
  }

  /** Moves each member to `newRows[row]`, in order. */
  compact(newRows: Int32Array): void {
    const from = this.rows();
    const rows = new Int32Array(from.length);
    for (let index = 0; index < from.length; index++) rows[index] = newRows[from[index]];
    this.#move({ rows, bits: undefined }, this.#shouldPack(rows.length, endOf(rows)), newRows);
    this.touch();
  }

  #rowAt(offset: number): number {
    return this.#offsets ? this.#offsets.rowAt(offset) : offset;
  }

  #shouldPack(count: number, end: number): boolean {
    return this.#mayPack && end > MAX_UNPACKED_ROWS && end > count * (this.#offsets ? UNPACK_BELOW : PACK_ABOVE);
  }

  #fits(offsetCount: number): boolean {
    return offsetCount <= this.#capacity && this.#capacity <= 4 * offsetCount + 256;
  }

  /** Readies a member's offset for new cells. */
  #clear(row: number): number {
    const offset = this.offsetOf(row);
    const view = this.#viewsByOffset[offset];
    if (view) this.stored.viewClass.held?.(view).retire();
    this.touch();
    return offset;
  }

  #join(row: number): number {
    if (this.#offsets || row >= this.#capacity) {
      const packs = this.#shouldPack(this.count + 1, Math.max(row + 1, this.#offsets ? 32 * this.#bits.length : 0));
      if (packs !== this.isPacked) this.#move(this.membership(), packs);
    }
    if (row >> 5 >= this.#bits.length) this.#growBits(wordsFor(row + 1 + (row >> 1)));
    this.#bits[row >> 5] |= 1 << row;
    this.count++;
    this.version++;
    this.cells.isTouched = true;
    const offset = this.#offsets ? this.#offsets.take(row) : row;
    if (offset >= this.#capacity) this.#grow(offset + 1 + (offset >> 1));
    return offset;
  }

  #vacate(row: number): void {
    const offset = this.offsetOf(row);
    this.#offsets?.release(row);
    const view = this.#viewsByOffset[offset];
    if (!view) return;
    this.stored.viewClass.move(view, GONE);
    this.cells.era++;
    this.#viewsByOffset[offset] = undefined;
  }

  #keepView(offset: number, view: View): View {
    const views = this.#viewsByOffset;
    while (views.length < offset) views.push(undefined);
    views[offset] = view;
    return view;
  }

  #adopt(membership: Membership): void {
    const { rows, bits } = membership;
    const words = wordsFor(endOf(rows));
    if (words > this.#bits.length || this.#bits.length > 4 * words + 8) this.#bits = new Int32Array(words);
    if (bits) this.#bits.fill(0, words).set(bits);
    else addRows(this.#bits.fill(0), rows);
    this.count = rows.length;
    this.#rows = rows;
    this.#listedVersion = ++this.version;
    this.#membership = membership;
  }

  /** Gives every member a new offset. It moves the views, and leaves the cells to the caller. */
  #assignOffsets(membership: Membership, packs: boolean, newRows?: Int32Array): void {
    const views = this.#viewsByOffset.splice(0);
    const [oldRows, oldOffsets] = views.length > 0 ? [this.rows(), this.members()] : [NO_ROWS, NO_ROWS];
    const { rows } = membership;
    this.#adopt(membership);
    this.#offsets = packs ? new PackedOffsets(rows) : undefined;
    this.#viewsByOffset = packs ? [] : this.views;
    const needed = packs ? rows.length : endOf(rows);
    if (!this.#fits(needed)) this.#allocate(needed + (needed >> 3));
    for (let index = 0; index < oldRows.length; index++) {
      const view = views[oldOffsets[index]];
      if (!view) continue;
      const row = newRows ? newRows[oldRows[index]] : oldRows[index];
      const offset = this.has(row) ? this.offsetOf(row) : GONE;
      this.stored.viewClass.move(view, offset);
      if (offset !== GONE) this.#keepView(offset, view);
    }
  }

  /** Gives the same entities new offsets, and moves their cells there. */
  #move(membership: Membership, packs: boolean, newRows?: Int32Array): void {
    const { columns } = this;
    const from = this.members();
    // Cells that only move down, as all do if the first does, can stay in their arrays. Offsets have no such order.
    if (packs || this.#offsets || membership.rows[0] > from[0]) this.#allocate(0);
    this.#assignOffsets(membership, packs, newRows);
    const to = this.members();
    for (const [fieldIndex, target] of this.columns.entries()) {
      const source = columns[fieldIndex];
      for (let index = 0; index < from.length; index++) target[to[index]] = source[from[index]];
    }
  }

  #allocate(capacity: number): void {
    this.#capacity = capacity;
    this.lent = undefined;
    this.columns = this.shape.namedFields.map((named) => createColumn(named.field.kind, capacity));
    for (let index = 0; index < this.columns.length; index++) this.cells[`column${index}`] = this.columns[index];
  }

  #grow(capacity: number): void {
    const { columns } = this;
    this.#allocate(Math.max(capacity, MIN_CAPACITY));
    for (const [fieldIndex, old] of columns.entries()) copySpan(old, 0, this.columns[fieldIndex], 0, old.length);
  }

  #growBits(words: number): void {
    const bits = new Int32Array(words);
    bits.set(this.#bits);
    this.#bits = bits;
  }
}

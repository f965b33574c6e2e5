/** Watches paths in one component or resource. Nothing tells of a write to an array of `world.columns`, so those are compared with copies. */
import { pathTo } from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import { isLendable } from "../store/columns.ts";
import type { Store } from "../store/store.ts";
import type { Table, TableWatcher } from "../store/table.ts";
import { GONE } from "../store/view.ts";
import { ANY_VALUE, cellIn, follow } from "./state-path.ts";
import type { Spot, Target, WriteLog } from "./write-log.ts";

export class TableWatch implements TableWatcher {
  readonly table: Table;
  readonly #store: Store;
  readonly #targets: readonly Target[];
  readonly #log: WriteLog;
  /** By field, for those that are watched and can be lent. Each holds the cells of `#rows`, by row. */
  readonly #copies: readonly { readonly index: number; readonly cells: number[] }[];
  /** The watched rows, while the table may be lent. */
  #rows: readonly number[] | undefined;
  /** Rows that have joined, left or been replaced since the copies were made. */
  readonly #moved = new Set<number>();
  /** The calls of `world.columns` that are under way. */
  #borrowers: Error[] = [];

  constructor(table: Table, store: Store, targets: readonly Target[], log: WriteLog) {
    this.table = table;
    this.#store = store;
    this.#targets = targets;
    this.#log = log;
    this.#copies = table.shape.namedFields.flatMap(({ field }, index) =>
      isLendable(field) && targets.some(({ path }) => (path.fieldIndex ?? index) === index) ? { index, cells: [] } : [],
    );
  }

  /** Before a system. The game may have kept arrays from an earlier one. */
  begin(): void {
    this.table.watch(this);
    this.#borrowers = [];
    this.#copy();
  }

  end(): void {
    this.#compareAll();
    this.#rows = undefined;
    this.table.watch(undefined);
  }

  beforeWrite(row: number, fieldIndex?: number, cell?: Cell): void {
    if (!this.#mayWant(row)) return;
    if (this.#rows) {
      this.#compare(row);
      if (fieldIndex === undefined) this.#moved.add(row);
      for (const { index, cells } of this.#copies) if (index === fieldIndex) cells[row] = cell as number;
    }
    if (cell !== undefined && Object.is(cell, cellIn(this.table, row, fieldIndex))) return;
    const spots = this.spotsAt(row, fieldIndex, cell);
    if (spots.length > 0) this.#log.announce(spots);
  }

  beforeLoan(): void {
    this.#compareAll();
    this.#borrowers.push(new Error());
    this.#copy();
  }

  afterLoan(): void {
    this.#compareAll();
    this.#borrowers.pop();
  }

  /** What is watched in a row, or in one field of it, which may be about to hold `cell`. */
  spotsAt(row: number, written?: number, cell?: Cell): Spot[] {
    const { table } = this;
    const entity = table.holderAt && this.#store.entities[row];
    const spots: Spot[] = [];
    for (const target of this.#targets) {
      const { path } = target;
      const index = path.fieldIndex ?? written;
      if ((written !== undefined && index !== written) || (entity !== undefined && !target.mayWant(entity))) continue;
      const named = index === undefined ? undefined : table.shape.namedFields[index];
      const root = named?.field ?? ANY_VALUE;
      const isOneOfAll = named && path.fieldIndex === undefined;
      const field = isOneOfAll ? root : path.field;
      const within = (top: Cell | undefined): Cell | undefined => {
        if (field.walk) this.#store.drafts.seal();
        return follow(root, top, path.steps, this.#store.names);
      };
      spots.push({
        target,
        entity,
        path: isOneOfAll ? pathTo(path.text, named.name) : path.text,
        field,
        read: () => within(cellIn(table, row, index)),
        next: cell === undefined ? undefined : { cell: within(cell) },
      });
    }
    return spots;
  }

  #mayWant(row: number): boolean {
    if (!this.table.holderAt) return true;
    for (const target of this.#targets) if (target.mayWant(this.#store.entities[row])) return true;
    return false;
  }

  #copy(): void {
    const { lent, loans, columns } = this.table;
    if ((!lent && loans === 0) || this.#copies.length === 0) return;
    if (this.#moved.size > 0) this.#moved.clear();
    this.#rows = this.#watchedRows();
    for (const { index, cells } of this.#copies)
      for (const row of this.#rows) cells[row] = columns[index][row] as number;
  }

  /** It runs before each system, so the rows of a few entities are looked up, and not searched for. */
  #watchedRows(): number[] {
    const rows: number[] = [];
    for (const target of this.#targets) {
      const few = target.few(this.#store.nextEntity);
      if (!few) return Array.from(this.table.rows());
      for (const entity of few) {
        const row = this.#store.rowOf(entity);
        if (row !== GONE && this.table.has(row)) rows.push(row);
      }
    }
    return rows.sort((a, b) => a - b);
  }

  #compareAll(): void {
    this.#log.settle();
    if (this.#rows) for (const row of this.#rows) this.#compare(row);
  }

  /** A table that has been lent is never packed, so a row is an offset. */
  #compare(row: number): void {
    if (this.#moved.has(row) || !this.table.has(row)) return;
    for (const { index, cells } of this.#copies) {
      const was = cells[row];
      const now = this.table.columns[index][row] as number;
      if (Object.is(was, now)) continue;
      cells[row] = now;
      this.#log.settle();
      for (const spot of this.spotsAt(row, index)) this.#log.note(spot, was, now, this.#borrowers.at(-1));
    }
  }
}

/**
 * All entities, one row each, in ascending order. A despawn leaves a gap, and gaps close only between ticks, so a
 * row is stable for as long as any system can see it. Rows depend on history; nothing observable depends on rows.
 */

import { byName, fail, type Gate, type JsonObject, refuse } from "../../values/internal.ts";
import { type Cell, Drafts } from "../fields/cell.ts";
import { type Entity, MAX_ENTITY } from "../fields/field.ts";
import { type CellWriter, Passage } from "../kernel/cell-writer.ts";
import type { Part } from "../kernel/part.ts";
import { type AnyComponent, type Resource, resource, type Stored } from "./component.ts";
import { NAME, Names } from "./names.ts";
import { captureStore, restoreStore, type StoreImage } from "./store-image.ts";
import { loadStore, type StoreSnapshot, saveStore } from "./store-snapshot.ts";
import { Table } from "./table.ts";
import { GONE } from "./view.ts";

const EXISTENCE = resource("entity", {});
const MIN_GAPS_TO_COMPACT = 128;

/** A table's part of the hash's byte form. What has not changed since the last hash is copied, not found again. */
interface Section {
  readonly table: Table;
  /** Its name and its entities, which hold for as long as its rows do. */
  readonly heading: Passage;
  readonly fields: Passage;
}

export class Store implements Part<StoreImage> {
  readonly groups: readonly Table[];
  /** A table with no fields whose members are the rows of living entities. */
  readonly alive: Table;
  /** Sorted by name, as are `resources`. A resource lives in row 0 of its table. */
  readonly components: readonly Table[];
  readonly resources: readonly Table[];
  readonly names: Names;
  readonly drafts = new Drafts();
  /** The entity of each row. A gap keeps its old number, so that the array stays sorted. */
  entities: Int32Array = new Int32Array(0);
  rowCount = 0;
  nextEntity = 1;
  /** Rises at each point where rows may have moved. */
  epoch = 0;
  /** Replaced when gaps close. Stores and images that share a layout have the same entity in any row they share. */
  layout: object = {};
  readonly #sections: readonly Section[];
  readonly #tables = new Map<Stored, Table>();

  constructor(components: readonly AnyComponent[], resources: readonly Resource[], gate: Gate) {
    const entityAt = (row: number): Entity => this.entities[row];
    this.alive = new Table(EXISTENCE, gate, this.drafts, entityAt);
    this.components = [NAME, ...components]
      .sort(byName)
      .map((component) => new Table(component, gate, this.drafts, entityAt, this.alive));
    this.resources = resources.map((declared) => new Table(declared, gate, this.drafts));
    this.groups = [...this.components, ...this.resources];
    for (const table of this.groups) this.#tables.set(table.stored, table);
    for (const table of this.resources) table.set(0, table.shape.toCells(undefined));
    this.names = new Names(this);
    this.#sections = this.groups.map((table) => ({ table, heading: new Passage(), fields: new Passage() }));
  }

  tableOf(declared: AnyComponent | Resource, kind: "component" | "resource"): Table {
    if (declared?.kind !== kind) refuse("the argument", `a ${kind}`, declared?.name ?? declared);
    return (
      this.#tables.get(declared) ??
      fail("unknown-name", `the game does not declare this ${kind}: add ${declared.name} to ${kind}s in defineGame`)
    );
  }

  /** The row of a living entity, or `GONE`. */
  rowOf(entity: Entity): number {
    const { entities, rowCount } = this;
    if (!Number.isInteger(entity)) refuse("an entity", "an integer", entity);
    if (rowCount === 0) return GONE;
    // Entities rise by at least one per row, so both ends bound the search. Often one step is left.
    let low = Math.max(0, rowCount - 1 - (entities[rowCount - 1] - entity));
    let high = Math.min(rowCount - 1, entity - entities[0]);
    while (low <= high) {
      const row = (low + high) >> 1;
      if (entities[row] === entity) return this.alive.has(row) ? row : GONE;
      if (entities[row] < entity) low = row + 1;
      else high = row - 1;
    }
    return GONE;
  }

  expectRoomFor(count: number): void {
    if (this.nextEntity - 1 > MAX_ENTITY - count) fail("bad-call", `a run can spawn at most ${MAX_ENTITY} entities`);
  }

  /** Gives the next entity a row, and returns the row. */
  append(): number {
    this.expectRoomFor(1);
    const row = this.rowCount++;
    if (row === this.entities.length) {
      const grown = new Int32Array(2 * row + 8);
      grown.set(this.entities);
      this.entities = grown;
    }
    this.entities[row] = this.nextEntity++;
    this.alive.set(row, []);
    return row;
  }

  delete(row: number): void {
    this.alive.delete(row);
    for (const table of this.components) if (table.count > 0) table.delete(row);
  }

  /** As docs/formats.md gives it. */
  hash(cells: CellWriter): void {
    this.drafts.seal();
    cells.value(this.nextEntity);
    cells.holderRuns(this.entities, this.alive.rows());
    for (const { table, heading, fields } of this.#sections) {
      if (table.count === 0) continue;
      writeHeading(cells, table, this.entities, heading);
      writeFields(cells, table, fields);
    }
  }

  capture(reuse?: StoreImage): StoreImage {
    this.drafts.seal();
    return captureStore(this, reuse);
  }

  restore(image: StoreImage): void {
    restoreStore(this, image);
  }

  save(): JsonObject {
    return saveStore(this) as unknown as JsonObject;
  }

  load(saved: JsonObject): void {
    loadStore(this, saved as unknown as StoreSnapshot);
  }

  leaveLevel(keep: readonly unknown[]): () => void {
    for (const row of this.alive.rows()) this.delete(row);
    const kept = new Map<Table, Cell[]>();
    for (const table of this.resources) {
      const cells = table.columns.map((column) => column[0]);
      if (keep.includes(table.stored)) kept.set(table, cells);
      else table.set(0, table.shape.toCells(undefined));
    }
    return () => {
      for (const [table, cells] of kept) table.set(0, cells);
    };
  }

  /** Between ticks: closes the gaps once they outnumber the living, so that its cost is spread over the despawns. */
  settle(): void {
    this.epoch++;
    this.drafts.seal();
    const gaps = this.rowCount - this.alive.count;
    if (gaps >= MIN_GAPS_TO_COMPACT && gaps >= this.alive.count) this.closeGaps();
  }

  /** Between ticks: gives the living consecutive rows, from `firstRow` on. */
  closeGaps(firstRow = 0): void {
    this.epoch++;
    const { entities } = this;
    const living = this.alive.rows();
    const newRows = new Int32Array(this.rowCount);
    this.rowCount = firstRow + living.length;
    this.entities = new Int32Array(this.rowCount);
    for (let row = 0; row < firstRow; row++) this.entities[row] = row - firstRow;
    for (let index = 0; index < living.length; index++) {
      newRows[living[index]] = firstRow + index;
      this.entities[firstRow + index] = entities[living[index]];
    }
    this.layout = {};
    for (const table of this.components) table.compact(newRows);
    // Last, because the others may borrow its old rows.
    this.alive.compact(newRows);
  }
}

function writeHeading(cells: CellWriter, table: Table, entities: Int32Array, heading: Passage): void {
  const rows = table.rows();
  if (cells.repeat(heading, rows)) return;
  const start = cells.length;
  const { kind, name } = table.stored as AnyComponent | Resource;
  cells.value(kind);
  cells.value(name);
  if (kind === "component") cells.holderRuns(entities, rows);
  cells.remember(heading, rows, start);
}

function writeFields(cells: CellWriter, table: Table, fields: Passage): void {
  const stamp = table.strictStamp();
  if (cells.repeat(fields, stamp)) return;
  const start = cells.length;
  cells.fields(table);
  cells.remember(fields, stamp, start);
}

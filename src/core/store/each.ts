/**
 * The loop behind `world.each`. A row that has lost a listed component since the loop began has no view, and is
 * skipped. The common widths are written out, because spreading an array into the callback costs several times more.
 */
import { fail } from "../../values/internal.ts";
import { CompiledLoops, type Visit } from "./compiled-loop.ts";
import type { Query } from "./query.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

/** Below this many rows, finding a callback's own loop costs more than it saves. */
const MIN_ROWS_TO_COMPILE = 64;
/** A new loop is slow until the engine has optimised it, which a short run would never earn back. */
export const VISITS_BEFORE_COMPILING = 1_000_000;

/** For all sims, so that each loop is optimised once. */
const COMPILED = new CompiledLoops();

export function visitRows(store: Store, query: Query, visit: Visit): void {
  const rows = query.rows();
  if (rows.length === 0) return;
  const tables = query.listed;
  query.visits += rows.length;
  const isHot = rows.length >= MIN_ROWS_TO_COMPILE && query.visits > VISITS_BEFORE_COMPILING;
  const loop = isHot && COMPILED.find(visit, query.listedNames, tables.length);
  if (loop) loop(store, rows, tables, visit, refuseMovedWorld);
  else if (tables.length === 1) visitOne(store, rows, tables[0], visit);
  else if (tables.length === 2) visitTwo(store, rows, tables[0], tables[1], visit);
  else if (tables.length === 3) visitThree(store, rows, tables[0], tables[1], tables[2], visit);
  else if (tables.length === 4) visitFour(store, rows, tables, visit);
  else visitMany(store, rows, tables, visit);
}

function refuseMovedWorld(): never {
  return fail("bad-call", "the sim was stepped or rewound inside world.each; collect the entities first, then step");
}

function visitOne(store: Store, rows: Int32Array, a: Table, visit: Visit): void {
  const { entities, epoch } = store;
  const viewsA = a.views;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const entity = entities[row];
    const viewA = viewsA[row] ?? a.view(row, entity);
    if (viewA !== undefined) visit(viewA, entity);
    if (store.epoch !== epoch) refuseMovedWorld();
  }
}

function visitTwo(store: Store, rows: Int32Array, a: Table, b: Table, visit: Visit): void {
  const { entities, epoch } = store;
  const viewsA = a.views;
  const viewsB = b.views;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const entity = entities[row];
    const viewA = viewsA[row] ?? a.view(row, entity);
    const viewB = viewsB[row] ?? b.view(row, entity);
    if (viewA !== undefined && viewB !== undefined) visit(viewA, viewB, entity);
    if (store.epoch !== epoch) refuseMovedWorld();
  }
}

function visitThree(store: Store, rows: Int32Array, a: Table, b: Table, c: Table, visit: Visit): void {
  const { entities, epoch } = store;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const entity = entities[row];
    const viewA = a.views[row] ?? a.view(row, entity);
    const viewB = b.views[row] ?? b.view(row, entity);
    const viewC = c.views[row] ?? c.view(row, entity);
    if (viewA !== undefined && viewB !== undefined && viewC !== undefined) visit(viewA, viewB, viewC, entity);
    if (store.epoch !== epoch) refuseMovedWorld();
  }
}

function visitFour(store: Store, rows: Int32Array, [a, b, c, d]: readonly Table[], visit: Visit): void {
  const { entities, epoch } = store;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const entity = entities[row];
    const viewA = a.views[row] ?? a.view(row, entity);
    const viewB = b.views[row] ?? b.view(row, entity);
    const viewC = c.views[row] ?? c.view(row, entity);
    const viewD = d.views[row] ?? d.view(row, entity);
    if (viewA && viewB && viewC && viewD) visit(viewA, viewB, viewC, viewD, entity);
    if (store.epoch !== epoch) refuseMovedWorld();
  }
}

function visitMany(store: Store, rows: Int32Array, tables: readonly Table[], visit: Visit): void {
  const { entities, epoch, alive } = store;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const views = tables.map((table) => table.view(row, entities[row]));
    if (alive.has(row) && !views.includes(undefined)) visit(...views, entities[row]);
    if (store.epoch !== epoch) refuseMovedWorld();
  }
}

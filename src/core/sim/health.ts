/** What can be wrong with a state on its own: a NaN in it, or an invariant that it breaks. */

import type { BrokenInvariant, FoundNaN } from "../../replay/internal.ts";
import type { State } from "../kernel/state.ts";
import type { Table } from "../store/table.ts";
import { show } from "../values/expect.ts";
import { attempt, messageOf } from "../values/failure.ts";
import { type Json, pathTo } from "../values/json-value.ts";
import { withGateShut } from "./debug-surface.ts";
import type { Simulation } from "./simulation.ts";

export function findNaN({ store }: State): FoundNaN | undefined {
  for (const table of store.components) {
    const found = findInTable(table);
    if (found) return { entity: store.entities[found.row], path: found.path };
  }
  for (const table of store.resources) {
    const found = findInTable(table);
    if (found) return { path: found.path };
  }
  return undefined;
}

/** The first that does not return true. They only read, also when asked in the middle of a tick. */
export function findBrokenInvariant(sim: Simulation, only?: string): BrokenInvariant | undefined {
  for (const [name, holds] of sim.game.invariants) {
    if (only !== undefined && name !== only) continue;
    const result = attempt((): unknown => withGateShut(sim, () => holds(sim.readContext)));
    if (!result.ok) return { name, detail: `it threw: ${messageOf(result.error)}` };
    if (result.value === false) return { name };
    if (result.value !== true) return { name, detail: `it returned ${show(result.value)}, not a boolean` };
  }
  return undefined;
}

function findInTable(table: Table): { row: number; path: string } | undefined {
  if (table.count === 0) return undefined;
  const rows = table.members();
  const { slots } = table.stored.shape;
  for (let slot = 0; slot < slots.length; slot++) {
    const { field, place } = slots[slot];
    const column = table.columns[slot];
    if (column instanceof Float64Array) {
      for (let index = 0; index < rows.length; index++)
        if (Number.isNaN(column[rows[index]])) return { row: rows[index], path: place };
    } else if (field.kind === "json") {
      for (const row of rows) {
        const keys = keysToNaN(column[row]);
        if (keys) return { row, path: keys.reduce<string>(pathTo, place) };
      }
    }
  }
  return undefined;
}

function keysToNaN(value: Json): (string | number)[] | undefined {
  if (typeof value !== "object" || value === null) return Number.isNaN(value) ? [] : undefined;
  for (const key in value) {
    const keys = keysToNaN((value as Record<string, Json>)[key]);
    if (keys) return [Array.isArray(value) ? Number(key) : key, ...keys];
  }
  return undefined;
}

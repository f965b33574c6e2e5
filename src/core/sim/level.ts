/** Opening a level. One reached in play is built as one that a run starts in, but for the resources that are kept. */

import type { Game } from "../game/game.ts";
import type { System } from "../game/system.ts";
import { atNormalSpeed } from "../kernel/clock-state.ts";
import type { ScheduledSystem } from "../kernel/schedule.ts";
import type { State } from "../kernel/state.ts";
import type { Resource } from "../store/component.ts";
import type { Table } from "../store/table.ts";
import type { Json } from "../values/json-value.ts";

export interface LevelChange {
  readonly level: string;
  readonly keep: readonly Resource[];
}

/** `afterSetup` runs between the two. */
export function openingSystems(
  { setup, levels }: Game,
  level: string | null,
  afterSetup?: () => void,
): ScheduledSystem[] {
  const fill = level === null ? undefined : levels.get(level);
  const systems: [string, System | undefined][] = [
    ["setup", setup],
    ["keep resources", afterSetup],
    [`level ${level}`, fill],
  ];
  return systems.flatMap(([name, run]) => (run ? [{ name, run }] : []));
}

export function changingSystems(state: State, { level, keep }: LevelChange): ScheduledSystem[] {
  const { store } = state;
  const kept = new Map<Table, Json[]>();
  function clear(): void {
    for (const row of store.alive.members()) store.delete(row);
    for (const table of store.resources) {
      if (keep.includes(table.stored as Resource))
        kept.set(
          table,
          table.columns.map((column) => column[0]),
        );
      else table.set(0, table.stored.shape.toCells(undefined));
    }
    // Whatever would have ended a pause or a slow motion has just been cleared away.
    state.status = { ...state.status, level, clocks: atNormalSpeed(state.status.clocks) };
  }
  function restoreKept(): void {
    for (const [table, cells] of kept) table.set(0, cells);
  }
  return [{ name: "change level", run: clear }, ...openingSystems(state.game, level, restoreKept)];
}

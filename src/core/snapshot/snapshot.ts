/** The whole state as sorted plain data that survives `JSON.stringify`, and shares nothing with the sim. */

import type { Entity } from "../fields/field.ts";
import type { CheckedAction } from "../kernel/action.ts";
import { type Clocks, NO_CLOCKS } from "../kernel/clock-state.ts";
import type { Outcome } from "../kernel/outcome.ts";
import type { State } from "../kernel/state.ts";
import type { Table } from "../store/table.ts";
import type { JsonObject } from "../values/json-value.ts";
import { toPortable } from "../values/portable.ts";

export const SNAPSHOT_FORMAT = "ticktape-snapshot";
export const SNAPSHOT_VERSION = 1;

/** Fields by name, in their portable spelling: see `toPortable`. */
export type FieldValues = JsonObject;

export interface EntitySnapshot {
  readonly id: Entity;
  readonly components: { readonly [name: string]: FieldValues };
}

export interface Snapshot {
  readonly format: typeof SNAPSHOT_FORMAT;
  readonly formatVersion: number;
  readonly game: { readonly id: string; readonly version: number };
  readonly tickRate: number;
  readonly tick: number;
  readonly seed: number;
  readonly level: string | null;
  readonly config: FieldValues;
  readonly outcome: Outcome | null;
  /** The clocks that have left the tick's pace. Absent if none has. */
  readonly clocks?: Clocks;
  /** How many numbers each stream has given, by path. */
  readonly rng: { readonly [path: string]: number };
  /** Buttons that are down, and axes and pointers that are off zero. */
  readonly held: readonly CheckedAction[];
  /** Input that the next tick will take. */
  readonly pending: readonly CheckedAction[];
  readonly resources: { readonly [name: string]: FieldValues };
  readonly nextEntity: Entity;
  readonly entities: readonly EntitySnapshot[];
}

export function takeSnapshot({ game, tick, status, store, streams, controls }: State): Snapshot {
  const entityAt = new Array<[string, FieldValues][]>(store.rowCount);
  for (const row of store.alive.members()) entityAt[row] = [];
  for (const table of store.components) {
    for (const row of table.members()) entityAt[row].push(entryOf(table, row));
  }
  return {
    format: SNAPSHOT_FORMAT,
    formatVersion: SNAPSHOT_VERSION,
    game: { id: game.id, version: game.version },
    tickRate: game.tickRate,
    tick,
    seed: streams.seed,
    level: status.level,
    config: toPortable(status.config) as FieldValues,
    outcome: status.outcome && { ...status.outcome },
    ...(status.clocks !== NO_CLOCKS && { clocks: toPortable(status.clocks) as Clocks }),
    rng: Object.fromEntries(streams.drawn()),
    held: controls.held().map(portableAction),
    pending: controls.pending.map(portableAction),
    resources: Object.fromEntries(store.resources.map((table) => entryOf(table, 0))),
    nextEntity: store.nextEntity,
    entities: Array.from(store.alive.members(), (row) => ({
      id: store.entities[row],
      components: Object.fromEntries(entityAt[row]),
    })),
  };
}

export function portableAction(action: CheckedAction): CheckedAction {
  return action.type === "intent" ? { ...action, payload: toPortable(action.payload) as JsonObject } : { ...action };
}

function entryOf({ stored, columns }: Table, row: number): [string, FieldValues] {
  const values: Record<string, FieldValues[string]> = {};
  const { slots } = stored.shape;
  for (let index = 0; index < slots.length; index++) {
    values[slots[index].name] = toPortable(slots[index].field.fromCell(columns[index][row]) as FieldValues[string]);
  }
  return [stored.name, values];
}

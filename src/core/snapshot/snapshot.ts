/** The whole state as sorted plain data that survives `JSON.stringify`, and shares nothing with the sim. */

import { type FieldValues, type JsonObject, toPortable } from "../../values/internal.ts";
import type { CheckedAction } from "../kernel/action.ts";
import { type Clocks, NO_CLOCKS } from "../kernel/clock-state.ts";
import type { Outcome } from "../kernel/outcome.ts";
import type { FieldHolder, PartDeclaration } from "../kernel/part.ts";
import { type KernelGame, State, type StateImage } from "../kernel/state.ts";
import type { Store } from "../store/store.ts";
import { holdersInStore, type StoreSnapshot } from "../store/store-snapshot.ts";

export const SNAPSHOT_FORMAT = "ticktape-snapshot";
export const SNAPSHOT_VERSION = 1;

export interface Snapshot extends StoreSnapshot {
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
  /** The parts of the state beside the store, by name. Absent if the game has none. */
  readonly parts?: { readonly [name: string]: FieldValues };
  /** What each external's `save` gave, as JSON text. A snapshot that is only for comparing has none. */
  readonly saved?: { readonly [name: string]: string };
  /** The names of the components that the game had, by which a load tells a new one. Only a save file lists them. */
  readonly declared?: readonly string[];
}

/** What a snapshot needs of a game. */
export interface SavedGame extends KernelGame {
  readonly id: string;
  readonly version: number;
  /** The first of `parts`. */
  readonly store: PartDeclaration<Store>;
}

/** One that can be loaded. */
export function takeWholeSnapshot(state: State<SavedGame>): Snapshot {
  const saved = state.game.parts.flatMap((declared) => {
    const hidden = state.part(declared).hidden?.();
    return hidden === undefined ? [] : [[declared.name, hidden]];
  });
  return { ...takeSnapshot(state), ...(saved.length > 0 && { saved: Object.fromEntries(saved) }) };
}

/** All that is hashed, for comparing and showing. */
export function takeSnapshot(state: State<SavedGame>): Snapshot {
  const { game, tick, status, streams, controls } = state;
  const named = game.parts.flatMap((declared) => (declared.name ? [[declared.name, state.part(declared).save()]] : []));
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
    ...(named.length > 0 && { parts: Object.fromEntries(named) }),
    ...(state.part(game.store).save() as unknown as StoreSnapshot),
  };
}

/** Without the pending input, which a replay holds in its stream. Only a whole one can be loaded. */
export function snapshotOf(game: SavedGame, image: StateImage, { isWhole = false } = {}): Snapshot {
  return (isWhole ? takeWholeSnapshot : takeSnapshot)(State.from(game, { ...image, pending: [] }));
}

/** Everything in a snapshot that its hash covers. */
export function holdersOf(snapshot: Snapshot): FieldHolder[] {
  const { parts = {}, rng, held, tick, seed, level, config, outcome, clocks, nextEntity } = snapshot;
  const controls = held.map((action) => [
    action.player === 0 ? action.name : `${action.name} of player ${action.player}`,
    action.type === "axis" ? action.value : action.type === "pointer" ? { x: action.x, y: action.y } : "held",
  ]);
  return [
    ...holdersInStore(snapshot),
    { kind: "part", fields: parts },
    { kind: "rng", fields: rng },
    { kind: "input", fields: Object.fromEntries(controls) },
    { kind: "sim", fields: { tick, seed, level, config, outcome, clocks, nextEntity } },
  ];
}

export function portableAction(action: CheckedAction): CheckedAction {
  return action.type === "intent" ? { ...action, payload: toPortable(action.payload) as JsonObject } : { ...action };
}

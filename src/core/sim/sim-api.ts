/** A run of a game, as its users see it. Names and payloads are typed from the game. */

import type { Scalar } from "../../values/internal.ts";
import type { Given, Values } from "../fields/field.ts";
import type { Game } from "../game/game.ts";
import type { Action, ActionDeclaration, Intent } from "../kernel/action.ts";
import type { ReadonlyTime } from "../kernel/clock.ts";
import type { EventFilter, GameEvent } from "../kernel/journal.ts";
import type { Outcome } from "../kernel/outcome.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { ReadonlyWorld } from "../store/world-api.ts";

export type ActionOf<G extends Game> = Action<G["actions"][number]>;

export type NameOf<G extends Game, Kind extends ActionDeclaration["kind"]> = (G["actions"][number] & {
  readonly kind: Kind;
})["name"];

type Payload<D, Name> = D extends Intent ? (Name extends D["name"] ? Given<D["fields"]> : never) : never;
export type PayloadOf<G extends Game, Name> = Payload<G["actions"][number], Name>;

export interface SimOptions<G extends Game = Game> {
  /** An integer from 0 to 2^32 - 1. */
  readonly seed: number;
  /** Default: the game's first level. */
  readonly level?: string | null;
  readonly config?: Partial<Values<G["config"]>>;
}

/** A copy of the state for `rewind`. It lives in memory only; `snapshot` is the form for files. */
export interface Checkpoint {
  readonly tick: number;
}

/** The parts of a sim that only read. */
export interface ReadonlySim<G extends Game = Game> {
  readonly game: G;
  /** The last tick that finished. The state after `setup` is tick 0. */
  readonly tick: number;
  readonly seed: number;
  readonly level: string | null;
  readonly config: Readonly<Values<G["config"]>>;
  /** `null` until a system calls `end`. */
  readonly outcome: Outcome | null;
  readonly world: ReadonlyWorld;
  readonly time: ReadonlyTime;
  /** The game's `diagnostics`, read now. */
  diagnostics(): Record<string, Scalar>;
  /** 16 hex digits. Equal states give equal hashes in every engine. */
  hash(): string;
  /** The latest 10,000 events, oldest first. */
  events(filter?: EventFilter): GameEvent[];
  snapshot(): Snapshot;
}

export interface Sim<G extends Game = Game> extends ReadonlySim<G> {
  /** The game's poses and readings, or `null` if it has none. */
  readonly debug: NonNullable<G["surface"]>[0];

  /** Runs `ticks` ticks, 1 by default, or fewer if the run ends. Throws if a system does. */
  step(ticks?: number): void;

  /** Gives any action as plain data. Input takes effect in the next tick; `player` is 0 unless given. */
  act(action: ActionOf<G>): void;
  press(button: NameOf<G, "button">, player?: number): void;
  release(button: NameOf<G, "button">, player?: number): void;
  setAxis(axis: NameOf<G, "axis">, value: number, player?: number): void;
  setPointer(pointer: NameOf<G, "pointer">, x: number, y: number, player?: number): void;
  dispatch<Name extends NameOf<G, "intent">>(intent: Name, payload?: PayloadOf<G, Name>, player?: number): void;

  /** Returns the journal's events and empties it. */
  drainEvents(): GameEvent[];

  /** An independent sim in the same state, with an empty journal. */
  fork(): Sim<G>;
  /** Copies the state. Passing an old checkpoint overwrites it, and saves allocating a new one. */
  checkpoint(reuse?: Checkpoint): Checkpoint;
  /** Returns to a checkpoint of any sim of this game, also after a system has thrown. */
  rewind(checkpoint: Checkpoint): void;
  /** Frees its externals. A game that has none does not need it. */
  dispose(): void;
}

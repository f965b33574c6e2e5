/** What this package's own recorders and tools see of a sim, beyond `Sim`. */

import type { JsonObject, TicktapeError } from "../../values/internal.ts";
import type { Entity } from "../fields/field.ts";
import type { Game } from "../game/game.ts";
import type { ReadContext } from "../game/system.ts";
import type { CheckedAction } from "../kernel/action.ts";
import type { GameEvent, Journal } from "../kernel/journal.ts";
import type { FieldGroup } from "../kernel/part.ts";
import type { SystemProbe } from "../kernel/run-systems.ts";
import type { State, StateImage } from "../kernel/state.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { AnyComponent, Resource, Stored } from "../store/component.ts";
import type { Names } from "../store/names.ts";
import type { Externals } from "./externals.ts";
import type { Pose } from "./poses.ts";
import type { ReadonlySim } from "./sim-api.ts";

/** How a recorder or a tool follows a sim. */
export interface Observer {
  /** A tick has finished, having taken these actions. */
  ticked?(actions: readonly CheckedAction[]): void;
  /** A tick took these actions and did not finish. */
  crashed?(actions: readonly CheckedAction[], error: TicktapeError): void;
  posed?(pose: Pose): void;
  /** `isPast` is false for a state that was not on the way to the one that the sim has left, as after a load. */
  rewound?(isPast: boolean): void;
  /** The ticks until the next frame are a way of catching up, and not for anyone to watch. */
  catchingUp?(): void;
}

/** A match, as the sim that it moves knows it. */
export interface Remote {
  /** `null` for a spectator. */
  readonly player: number | null;
  /** The events that no rollback can take back. */
  readonly confirmedJournal: Journal;
  act(action: CheckedAction): void;
}

/** Where a sim's input comes from: calls such as `press`, a replay alone, or a match. */
export type InputOwner = "player" | "replay" | Remote;

/** How a run began. */
export interface Opening {
  /** The level that it was started in, which may have opened another at once. */
  readonly level: string | null;
  /** The check of the events that it emitted. */
  readonly events: number;
  /** False if that level opened another. Starting in the other would lead to a different state. */
  readonly isFresh: boolean;
}

/** A sim, for a tool that only looks at it. It has no way to step the sim, give it input or restore it. */
export interface SimReader extends ReadonlySim {
  readonly config: JsonObject;
  readonly readContext: ReadContext;
  readonly reader: StateReader;
  readonly entities: EntityIndex;
  readonly externals: Pick<Externals, "parts" | "otherParts" | "findChanged">;
  readonly journal: Readonly<Pick<Journal, "total" | "check" | "since" | "read">>;
  /** Set while the state is the one that `setup` and the level built, with no tick or pose since. */
  readonly opening: Opening | undefined;
  /** How many poses have been made since the last tick. One may leave no mark in the state. */
  readonly posesAtTick: number;
  /** What stopped the run, until a rewind. */
  readonly crash: TicktapeError | undefined;
  /** The match that moves this sim and takes its input, if one does. */
  readonly remote: Remote | undefined;
  /** Those that are attached. The game may have others. */
  readonly probes: readonly Probe[];
  /** Returns a function that takes these probes off again. */
  attach(...probes: readonly Probe[]): () => void;
  /** Empties the journal, which is not state. */
  drainEvents(): GameEvent[];
  /** A copy of the state alone. */
  capture(reuse?: StateImage): StateImage;
  /** The hash as a number. */
  digest(): bigint;
  /** Runs game code with the gate shut, even in the middle of a tick. */
  readWith<T>(read: (context: ReadContext) => T): T;
}

/** The key by which core's own probes get from a reader to the state. */
export const STATE = Symbol.for("ticktape.state");

/** The state as tools read it. Unlike a sim, it answers in the middle of a tick and after a crash. */
export interface StateReader extends Pick<SimReader, "game" | "readWith"> {
  readonly tick: number;
  /** Every field of every part. */
  readonly groups: readonly FieldGroup[];
  /** Right after `digest`, false proves that the state holds no NaN. */
  readonly mayHoldNaN: boolean;
  readonly journal: Pick<Journal, "total" | "since">;
  digest(): bigint;
  snapshot(): Snapshot;
  readonly [STATE]: State<Game>;
}

export type Probe = SystemProbe<StateReader>;

/** What tools may ask about a sim's entities. */
export interface EntityIndex {
  /** A group with no fields, in which every living entity has a row. */
  readonly alive: FieldGroup;
  /** Of the components, and then of the resources. */
  readonly groups: readonly FieldGroup[];
  readonly nextEntity: Entity;
  readonly names: Pick<Names, "resolve" | "all">;
  /** Between ticks: gives the living consecutive rows, from `firstRow` on. No state changes. */
  closeGaps(firstRow: number): void;
  /** Fails unless the game declares it. */
  tableOf(declared: AnyComponent | Resource, kind: "component" | "resource"): { readonly stored: Stored };
}

/** What a tool can ask of a running game, and what comes back. It is all plain JSON, so it crosses a pipe or a socket. */

import type { GameEvent, Json, JsonObject, Outcome } from "../../../../src/core/index.ts";
import type { CheckedAction } from "../../../../src/core/internal.ts";
import type { Crash } from "../../../../src/replay/index.ts";
import type { History } from "../../../../src/replay/internal.ts";
import type { Arguments } from "./arguments.ts";
import type { Page, Paging } from "./paging.ts";

/** The most that one request may step. */
export const MAX_STEP_TICKS = 100_000;

export interface Status {
  readonly game: string;
  readonly seed: number;
  readonly level: string | null;
  readonly tick: number;
  /** `null` after a crash, which leaves a tick half run. */
  readonly hash: string | null;
  readonly outcome: Outcome | null;
  readonly crash?: Crash;
  /** Buttons that are down, and axes and pointers that are off zero. */
  readonly held: readonly CheckedAction[];
  /** How many actions the next tick will take. */
  readonly pending: number;
}

/** A new run, unless it has the text of a save or of a replay. */
export interface Origin {
  readonly seed?: number;
  readonly level?: string;
  readonly config?: Readonly<Record<string, unknown>>;
  readonly save?: string;
  readonly replay?: string;
  /** Of the replay. Default: its end, with the poses and input that were given there. */
  readonly tick?: number;
}

/** The size is the whole grid's, and the items are the rows of `rect`. */
export interface GridPage extends Page<Json> {
  readonly width: number;
  readonly height: number;
  readonly rect: Arguments<"browse">["rect"];
}

export interface FieldChange extends Omit<History["writes"][number], "stack"> {
  readonly at?: string;
}

export interface Stepped extends Status {
  readonly stepped: number;
  readonly stoppedBy: "ticks" | "event" | "outcome" | "time";
  readonly events: Page<GameEvent>;
}

interface Exchanges {
  status: [object, Status];
  /** `divergedAt` is the first tick at which today's code left the replay. */
  start: [Origin, Status & { readonly divergedAt?: number }];
  describe: [Paging, { readonly game: string; readonly tickRate: number } & Page<JsonObject>];
  dispatch: [Arguments<"dispatch">, Status];
  pose: [Arguments<"pose">, Status & { readonly events: Page<GameEvent> }];
  read: [Arguments<"read">, { readonly tick: number } & ({ readonly value: Json } | Page<Json>)];
  step: [{ readonly ticks: number; readonly until?: string }, Stepped];
  events: [Paging & { readonly event?: string; readonly from?: number; readonly to?: number }, Page<GameEvent>];
  query: [Arguments<"query">, { readonly tick: number; readonly resources?: Json } & Page<JsonObject>];
  browse: [
    Arguments<"browse">,
    { readonly tick: number; readonly kind: string } & ({ readonly value: Json } | Page<Json> | GridPage),
  ];
  watch: [Arguments<"watch">, Pick<History, "from" | "to"> & Partial<Pick<History, "start">> & Page<FieldChange>];
  pause: [object, Status];
  resume: [object, Status];
  rewind: [{ readonly tick?: number; readonly keepPoses?: boolean }, Status];
  /** The text of a replay file. It is the one reply that is not bounded. */
  replay: [object, { readonly text: string }];
}

export type RemoteType = keyof Exchanges;
export type RequestOf<Type extends RemoteType> = { readonly type: Type } & Exchanges[Type][0];
export type RemoteRequest = { [Type in RemoteType]: RequestOf<Type> }[RemoteType];
export type RemoteReply<Request extends { readonly type: RemoteType } = RemoteRequest> = Exchanges[Request["type"]][1];

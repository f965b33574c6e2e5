/**
 * What clients and the relay say to each other, as JSON text. The relay closes one frame for each tick, and frame n holds
 * the actions that tick n takes.
 */

import type { Packed } from "../../replay/internal.ts";
import { expectText, refuse } from "../../values/internal.ts";
import type { Batch, Evidence } from "./client-messages.ts";

export type { Batch, Checks, ClientMessage, Evidence, Hello, Terms } from "./client-messages.ts";

/** It changes with these messages, and with the hash. */
export const PROTOCOL_VERSION = 2;
export const MAX_PLAYERS = 16;
/** Of any message from a client but a state or evidence that the relay has asked for. */
export const MAX_MESSAGE_BYTES = 16 * 1024;
export const MAX_STATE_BYTES = 4 * 1024 * 1024;
/** Other clients must unpack and parse it, and a few packed megabytes can stand for hundreds. */
export const MAX_UNPACKED_STATE_BYTES = 32 * 1024 * 1024;
/** What a message needs around its actions or its packed data. */
export const ENVELOPE_BYTES = 128;

/** A summary of the tick, and then the state after the first system that differs. */
export const PIECES_OF_EVIDENCE = 2;

const MAX_ROOM_NAME_LENGTH = 100;
const UTF8 = new TextEncoder();

/** As it travels. Every limit on size counts this, and not characters. */
export function bytesOf(text: string): number {
  // A relay asks for every message, and nearly all are ASCII.
  return /[^ -~]/.test(text) ? UTF8.encode(text).length : text.length;
}

export function fitsAMessage({ bytes, data }: Packed): boolean {
  return data.length + ENVELOPE_BYTES <= MAX_STATE_BYTES && bytes <= MAX_UNPACKED_STATE_BYTES;
}

export function expectRoomName(name: unknown): string {
  const text = expectText(name, "the room's name");
  return text.length <= MAX_ROOM_NAME_LENGTH
    ? text
    : refuse("the room's name", `at most ${MAX_ROOM_NAME_LENGTH} characters`, name);
}

export type Entry = { readonly player: number } & (Omit<Batch, "tick"> | { readonly isAway: boolean });

export interface InputFrame {
  readonly tick: number;
  readonly entries: readonly Entry[];
}

export interface AgreedOn {
  readonly packed: Packed;
  readonly check: string;
}

export interface Start {
  readonly type: "start";
  readonly seed: number;
  /** On the relay's clock. Frame n closes n ticks later. */
  readonly startedAtMs: number;
  /** Of the client's seat: the last batch that the relay has, and the first block whose checks it lacks. */
  readonly lastBatch: number;
  readonly nextBlock: number;
  /** Where to go on from, in place of the frames before it. */
  readonly state?: AgreedOn;
  /** Set if that is because it has strayed. */
  readonly isRestart?: boolean;
}

/** The first tick whose checks differ. A spectator that strays is told alone, and with no players. */
export interface Mismatch {
  readonly tick: number;
  /** Two that differ. If there is a majority, the first is of it. */
  readonly players?: readonly number[];
  /** Those that are not of the majority, if there is one. */
  readonly strayed?: readonly number[];
}

export interface Farewell {
  /** `over`: the match has ended. `dropped`: the client may come back. `refused`: that would not help. `stopped`: the relay has. */
  readonly kind: "over" | "dropped" | "refused" | "stopped";
  readonly reason: string;
}

export type RelayMessage =
  | { readonly type: "welcome"; readonly player: number | null }
  | { readonly type: "seats"; readonly seats: readonly boolean[] }
  | Start
  /** Every frame up to `upTo` has closed. Those that are not listed are empty. */
  | { readonly type: "frames"; readonly upTo: number; readonly frames: readonly InputFrame[] }
  | { readonly type: "pong"; readonly sentAtMs: number; readonly relayMs: number; readonly agreedTick: number }
  | { readonly type: "state-wanted" }
  /** For a client that is playing, and has strayed. */
  | { readonly type: "restart"; readonly state: AgreedOn; readonly nextBlock: number }
  /** The run has ended for every player who is there. The line stays open while one who is away may yet differ. */
  | { readonly type: "ended"; readonly agreedTick: number }
  | ({ readonly type: "mismatch"; readonly isAsked?: boolean } & Mismatch)
  | (Evidence & { readonly player: number })
  | ({ readonly type: "farewell" } & Farewell);

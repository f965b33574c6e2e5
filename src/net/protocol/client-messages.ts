/**
 * What a client may say to the relay. The types and the relay's check both come from these schemas. A client imports only
 * the types, so zod stays out of a page.
 */
import * as z from "zod/mini";
import type { Json, JsonObject } from "../../core/index.ts";
import { MAX_SEED } from "../../core/internal.ts";
import { isPlainObject, MAX_TICK, MAX_TICK_RATE } from "../../values/internal.ts";
import { CHECK_LENGTH } from "./checks.ts";
import { MAX_PLAYERS, MAX_UNPACKED_STATE_BYTES, PIECES_OF_EVIDENCE } from "./messages.ts";

const LEAST_SECRET_LENGTH = 16;

function integer(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodMiniInt {
  return z.int(`must be an integer from ${min} to ${max}`).check(z.gte(min), z.lte(max));
}

/** Counts UTF-16 code units, as the relay does when it cuts checks apart. zod's own limits count code points. */
function textOfLength(fits: (length: number) => boolean, wanted: string): z.ZodMiniType<string> {
  return z.custom<string>((value) => typeof value === "string" && fits(value.length), `must be ${wanted}`);
}

const text = z.string().check(z.minLength(1));
const tick = integer(0, MAX_TICK);
const seed = integer(0, MAX_SEED);
const check = textOfLength((length) => length === CHECK_LENGTH, "one check");
const packed = z.strictObject({ bytes: integer(0, MAX_UNPACKED_STATE_BYTES), data: text });

const terms = z.object({
  game: text,
  version: integer(0),
  tickRate: integer(1, MAX_TICK_RATE),
  build: z.nullable(text),
  level: z.nullable(text),
  /** Every field, in its portable spelling. */
  config: z.custom<JsonObject>(isPlainObject, "must be an object"),
  canSave: z.boolean(),
  /** The save that the room opens from. Its level and config then stand for those of clients that have no save. */
  save: z.optional(z.strictObject({ tick, check })),
  /** A client that leaves out these three takes the room's. */
  seed: z.optional(seed),
  players: z.optional(integer(1, MAX_PLAYERS)),
  startWith: z.optional(integer(1, MAX_PLAYERS)),
});

/** By `type`, the other fields of each message. */
export const CLIENT_MESSAGES = {
  hello: z.object({
    protocol: z.number(),
    terms,
    /** A client that comes back with the same secret gets the same seat. */
    secret: textOfLength((length) => length >= LEAST_SECRET_LENGTH, "what match.secret gave"),
    /** For a room whose clients name no seed. */
    spareSeed: seed,
    /** Whether only the seat that the secret holds will do. */
    wantsOwnSeat: z.boolean(),
    /** The seat that it asks for, if its secret holds none. */
    seat: z.optional(integer(0, MAX_PLAYERS - 1)),
    /** Set if the last state that it was given was not the agreed one. */
    wantsFreshState: z.optional(z.boolean()),
    /** From a client that has been in the match: when that began, and the last frame that it has. */
    resume: z.optional(z.object({ startedAtMs: z.number(), upTo: tick })),
  }),
  actions: z.object({
    /** Counts a seat's batches from 1, so that none is taken twice. */
    number: integer(1),
    /** The frame that they are meant for. If that has closed, they go into the next open one. */
    tick,
    /** Whether an action fits the game is for the clients to say. */
    actions: z.custom<readonly Json[]>(Array.isArray, "must be an array"),
  }),
  ping: z.object({ sentAtMs: z.number(), confirmedTick: tick }),
  checks: z.object({
    block: tick,
    /** The checks of each tick's state and events, joined. */
    checks: textOfLength((length) => length > 0 && length % CHECK_LENGTH === 0, "whole checks"),
    /** The check of the last tick's state alone, if that tick had events. */
    state: z.optional(check),
    /** Set if the run has ended in this block. */
    isLast: z.optional(z.literal(true)),
  }),
  /** The state at the last tick of a block or the save to open from, or `null` from a client that has none to give. */
  state: z.object({ block: tick, packed: z.nullable(packed) }),
  /** About the desync at `tick`. */
  evidence: z.object({ packed, tick, piece: integer(0, PIECES_OF_EVIDENCE - 1) }),
  /** The client had strayed, and has now loaded the state that it was given. */
  restarted: z.unknown(),
  leave: z.unknown(),
};

type Fields<Type extends keyof typeof CLIENT_MESSAGES> = z.infer<(typeof CLIENT_MESSAGES)[Type]>;
type Message<Type> = Type extends keyof typeof CLIENT_MESSAGES ? { readonly type: Type } & Fields<Type> : never;

export type ClientMessage = Message<keyof typeof CLIENT_MESSAGES>;
/** What all the clients of a room must have in common. */
export type Terms = Hello["terms"];
export type Hello = Message<"hello">;
/** One player's actions for one tick. */
export type Batch = Fields<"actions">;
export type Checks = Message<"checks">;
export type Evidence = Message<"evidence">;

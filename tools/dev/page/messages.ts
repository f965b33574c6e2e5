/** Everything that a dev page and its server say to each other, as JSON over one WebSocket. The page uses only the types. */
import * as z from "zod/mini";
import { type BridgeToPage, PAGE_TO_BRIDGE } from "../../host/agent/bridge/messages.ts";
import type { FixtureResult } from "../../host/verify/save-fixture.ts";

export const MAX_DELAY_MS = 300;
export const MAX_JITTER_MS = 100;

const TABLE = z.strictObject({
  /** Of each message, each way, between a window and the relay. */
  delayMs: z.int().check(z.gte(0), z.lte(MAX_DELAY_MS)),
  /** The most that is added to that, at random. */
  jitterMs: z.int().check(z.gte(0), z.lte(MAX_JITTER_MS)),
  /** Counts the new matches that were asked for. */
  round: z.int(),
  /** The windows have gone back to local play. */
  isClosed: z.boolean(),
});

/** What the two windows of a dev match share. The server holds it, and either window may change it. */
export type Table = z.infer<typeof TABLE>;

export const PAGE_MESSAGE = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("save-fixture"),
    /** The server's answer carries the same. */
    id: z.int(),
    replay: z.string(),
    name: z.optional(z.string()),
    overwrite: z.optional(z.boolean()),
    proves: z.optional(z.readonly(z.array(z.string()))),
  }),
  z.strictObject({ type: z.literal("change-table"), changes: z.partial(TABLE) }),
  ...PAGE_TO_BRIDGE,
]);

export type PageMessage = z.infer<typeof PAGE_MESSAGE>;

export type ServerMessage =
  | { readonly type: "built"; readonly version: string }
  | { readonly type: "broken"; readonly error: string }
  | { readonly type: "fixture"; readonly id: number; readonly result: FixtureResult }
  /** Only to a page in a match. */
  | { readonly type: "table"; readonly table: Table }
  | BridgeToPage
  /** What the page sent was not a `PageMessage`. */
  | { readonly type: "refused"; readonly error: string };

/**
 * What the bridge in a dev server says and hears, as JSON: to an agent over one WebSocket, and to a page over another.
 * The server checks what it hears against these schemas. Pages and agents use only the types.
 */
import * as z from "zod/mini";
import type { Point } from "../../../../src/core/index.ts";
import type { RemoteRequest } from "../remote/messages.ts";

export type AgentCommand =
  | { readonly type: "call"; readonly request: RemoteRequest }
  | { readonly type: "point"; readonly path: readonly Point[]; readonly ticksPerPoint: number }
  | { readonly type: "capture" };

/** Each is answered before the next is sent. Of a command, the server checks only what it reads, and the page the rest. */
export const AGENT_TO_BRIDGE = z.discriminatedUnion("type", [
  // If no page is free, the answer is the path at which one will be this agent's.
  z.strictObject({ type: z.literal("attach") }),
  z.strictObject({
    type: z.literal("ask"),
    command: z.discriminatedUnion("type", [
      z.looseObject({ type: z.literal("call"), request: z.looseObject({ type: z.string() }) }),
      z.looseObject({ type: z.enum(["point", "capture"]) }),
    ]),
  }),
]);

export const PAGE_TO_BRIDGE = [
  // Systems are still returning, so a long command is no hang.
  z.strictObject({ type: z.literal("busy") }),
  // It is loading new code, takes no more commands, and will be back as the same tab.
  z.strictObject({ type: z.literal("reloading") }),
  z.strictObject({
    type: z.literal("answer"),
    answer: z.discriminatedUnion("ok", [
      z.strictObject({ ok: z.literal(true), value: z.optional(z.unknown()) }),
      z.strictObject({ ok: z.literal(false), error: z.string() }),
    ]),
  }),
] as const;

export type AgentToBridge = { readonly type: "attach" } | { readonly type: "ask"; readonly command: AgentCommand };
export type PageToBridge = z.infer<(typeof PAGE_TO_BRIDGE)[number]>;

export type BridgeToAgent =
  | Exclude<PageToBridge, { type: "reloading" }>
  /** The agent's page has gone, and its run with it. */
  | { readonly type: "lost" };

export type BridgeToPage =
  { readonly type: "agent"; readonly isAttached: boolean } | { readonly type: "ask"; readonly command: AgentCommand };

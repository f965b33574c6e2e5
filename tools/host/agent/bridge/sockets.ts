/** The bridge's side of a dev server's WebSockets: who is let in, and what is checked before anything acts on it. */
import { timingSafeEqual } from "node:crypto";
import * as z from "zod/mini";
import { conform } from "../../../../src/replay/internal.ts";
import { attemptAs } from "../../../../src/values/internal.ts";
import type { Bridge } from "./bridge.ts";
import type { AgentToBridge, BridgeToAgent } from "./messages.ts";

export interface SocketListener {
  heard(text: string): void | Promise<void>;
  closed(): void;
}

export const PAGE_TO_BRIDGE_SCHEMAS = [
  z.strictObject({ type: z.literal("busy") }),
  z.strictObject({ type: z.literal("reloading") }),
  z.strictObject({
    type: z.literal("answer"),
    answer: z.discriminatedUnion("ok", [
      z.strictObject({ ok: z.literal(true), value: z.optional(z.unknown()) }),
      z.strictObject({ ok: z.literal(false), error: z.string() }),
    ]),
  }),
] as const;

/** Only as deep as the server looks. The page checks the rest, and answers with what is wrong. */
const agentSchema = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("attach") }),
  z.strictObject({
    type: z.literal("ask"),
    command: z.discriminatedUnion("type", [
      z.looseObject({ type: z.literal("call"), request: z.looseObject({ type: z.string() }) }),
      z.looseObject({ type: z.enum(["point", "capture"]) }),
    ]),
  }),
]);

export function hasToken({ headers }: Request, token: string): boolean {
  const [given, wanted] = [headers.get("Authorization") ?? "", `Bearer ${token}`].map((text) => Buffer.from(text));
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

export function listenToAgent(bridge: Bridge, send: (message: BridgeToAgent) => void): SocketListener {
  const end = bridge.addAgent(send);
  return {
    heard(text) {
      const read = attemptAs("bad-value", () => conform(agentSchema, JSON.parse(text)) as AgentToBridge);
      if (!read.ok) return send({ type: "answer", answer: { ok: false, error: read.error.message } });
      return read.value.type === "attach" ? end.attach() : end.ask(read.value.command);
    },
    closed: end.closed,
  };
}

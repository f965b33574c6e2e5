/** Checks what a page or an agent sends before anything acts on it. */
import * as z from "zod/mini";
import type { Result } from "../../src/core/index.ts";
import { attemptAs } from "../../src/core/internal.ts";
import { conform } from "../../src/replay/internal.ts";
import type { AgentMessage } from "./bridge-messages.ts";
import type { PageMessage } from "./page/messages.ts";

const pageSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("save-fixture"),
    id: z.int(),
    replay: z.string(),
    name: z.optional(z.string()),
    overwrite: z.optional(z.boolean()),
  }),
  z.strictObject({ type: z.literal("busy") }),
  z.strictObject({ type: z.literal("reloading") }),
  z.strictObject({
    type: z.literal("answer"),
    answer: z.discriminatedUnion("ok", [
      z.strictObject({ ok: z.literal(true), value: z.optional(z.unknown()) }),
      z.strictObject({ ok: z.literal(false), error: z.string() }),
    ]),
  }),
]);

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

export function readPageMessage(text: string): Result<PageMessage> {
  return attemptAs("bad-value", () => conform(pageSchema, JSON.parse(text)));
}

export function readAgentMessage(text: string): Result<AgentMessage> {
  return attemptAs("bad-value", () => conform(agentSchema, JSON.parse(text)) as AgentMessage);
}

/** Checks what a page sends before anything acts on it. */
import * as z from "zod/mini";
import { type Result, reading } from "../../src/core/failure.ts";
import type { PageMessage } from "../../src/pixi/dev/messages.ts";
import { conform } from "../../src/replay/file/conform.ts";

const schema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("save-fixture"),
    id: z.int(),
    replay: z.string(),
    name: z.optional(z.string()),
    overwrite: z.optional(z.boolean()),
  }),
]);

export function readMessage(text: string): Result<PageMessage> {
  return reading("bad-value", () => conform(schema, JSON.parse(text)));
}

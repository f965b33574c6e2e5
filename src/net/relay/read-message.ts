/** Checks all of a client's message that the relay uses or passes on. */
import * as z from "zod/mini";
import { checkExtent, conform } from "../../replay/internal.ts";
import { expectObject, fail, refuseName, show } from "../../values/internal.ts";
import { CLIENT_MESSAGES } from "../protocol/client-messages.ts";
import { type ClientMessage, MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from "../protocol/messages.ts";

/** Compiled, as a busy relay reads over ten thousand messages a second. */
const SCHEMAS: ReadonlyMap<unknown, z.ZodMiniType> = new Map(
  Object.entries(CLIENT_MESSAGES).map(([type, schema]) => [type, z.compile(schema)]),
);

/** Throws what is wrong with it. */
export function readMessage(text: string): ClientMessage {
  checkExtent(text);
  const message = expectObject(JSON.parse(text), "a message");
  const { type, protocol } = message;
  const schema = SCHEMAS.get(type) ?? refuseName("type of message", type, Object.keys(CLIENT_MESSAGES));
  if (type === "hello" && protocol !== PROTOCOL_VERSION)
    fail(
      "bad-value",
      `it speaks protocol ${show(protocol)}, and the relay ${PROTOCOL_VERSION}; update ticktape on both`,
    );
  return conform(schema, message) as ClientMessage;
}

/** Only packed data may make a message large. That is one text, where megabytes of values would stall every room. */
export function readLargeMessage(text: string): ClientMessage {
  const message = text.replace(/"data":"[^"]*"/, "").length <= MAX_MESSAGE_BYTES ? readMessage(text) : undefined;
  return message?.type === "state" || message?.type === "evidence"
    ? message
    : fail("bad-value", `only a packed state may take a message over the limit of ${MAX_MESSAGE_BYTES} bytes`);
}

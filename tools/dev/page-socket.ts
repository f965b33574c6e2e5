/** What the dev server does with a page's WebSocket. A message is checked before anything acts on it. */
import * as z from "zod/mini";
import { conform } from "../../src/replay/internal.ts";
import { attemptAs, messageOf } from "../../src/values/internal.ts";
import type { Bridge } from "../host/agent/bridge/bridge.ts";
import { PAGE_TO_BRIDGE_SCHEMAS, type SocketListener } from "../host/agent/bridge/sockets.ts";
import type { FixtureRequest, FixtureResult } from "../host/verify/save-fixture.ts";
import type { LiveBundle } from "./live-bundle.ts";
import type { NamedGame } from "./name-games.ts";
import type { PageMessage, ServerMessage } from "./page/messages.ts";
import { MAX_DELAY_MS, MAX_JITTER_MS } from "./page/table.ts";
import type { Tables } from "./tables.ts";

const upTo = (most: number) => z.int().check(z.gte(0), z.lte(most));

const pageSchema = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("save-fixture"),
    id: z.int(),
    replay: z.string(),
    name: z.optional(z.string()),
    overwrite: z.optional(z.boolean()),
    proves: z.optional(z.array(z.string())),
  }),
  z.strictObject({
    type: z.literal("change-table"),
    changes: z.partial(
      z.strictObject({
        delayMs: upTo(MAX_DELAY_MS),
        jitterMs: upTo(MAX_JITTER_MS),
        round: z.int(),
        isClosed: z.boolean(),
      }),
    ),
  }),
  ...PAGE_TO_BRIDGE_SCHEMAS,
]);

export interface ServedGame {
  readonly game: NamedGame;
  readonly bundle: LiveBundle;
  readonly bridge: Bridge;
  readonly tables: Tables;
  save(request: FixtureRequest): Promise<FixtureResult>;
}

export function listenToPage(
  { bundle, bridge, tables, save }: Omit<ServedGame, "game">,
  query: URLSearchParams,
  send: (message: ServerMessage) => void,
): SocketListener {
  const end = bridge.addPage(query.get("tab") ?? crypto.randomUUID(), { version: query.get("version") ?? "", send });
  const unsubscribe = bundle.subscribe(({ version, error }) =>
    send(error === undefined ? { type: "built", version } : { type: "broken", error }),
  );
  const match = query.get("match");
  const leaveTable = match ? tables.subscribe(match, (table) => send({ type: "table", table })) : undefined;
  return {
    async heard(text) {
      const read = attemptAs("bad-value", (): PageMessage => conform(pageSchema, JSON.parse(text)));
      if (!read.ok) return send({ type: "refused", error: read.error.message });
      if (read.value.type === "change-table")
        return match
          ? tables.change(match, read.value.changes)
          : send({ type: "refused", error: "the page is in no match" });
      if (read.value.type !== "save-fixture") return end.heard(read.value);
      const { id, ...request } = read.value;
      const result = await save(request).catch((error) => ({ status: "refused", reason: messageOf(error) }) as const);
      send({ type: "fixture", id, result });
    },
    closed() {
      unsubscribe();
      leaveTable?.();
      end.closed();
    },
  };
}

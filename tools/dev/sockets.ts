/** What the dev server does with each kind of WebSocket: a page's, and an agent's. */
import { messageOf } from "../../src/core/internal.ts";
import type { Bridge } from "./bridge.ts";
import type { BridgeMessage } from "./bridge-messages.ts";
import type { LiveBundle } from "./live-bundle.ts";
import type { FixtureRequest, FixtureResult, ServerMessage } from "./page/messages.ts";
import { readAgentMessage, readPageMessage } from "./read-message.ts";

export interface Listener {
  heard(text: string): void | Promise<void>;
  closed(): void;
}

export interface ServedGame {
  readonly bundle: LiveBundle;
  readonly bridge: Bridge;
  save(request: FixtureRequest): Promise<FixtureResult>;
}

export function listenToPage(
  { bundle, bridge, save }: ServedGame,
  query: URLSearchParams,
  send: (message: ServerMessage) => void,
): Listener {
  const end = bridge.addPage(query.get("tab") ?? crypto.randomUUID(), { version: query.get("version") ?? "", send });
  const unsubscribe = bundle.subscribe(({ version, error }) =>
    send(error === undefined ? { type: "built", version } : { type: "broken", error }),
  );
  return {
    async heard(text) {
      const read = readPageMessage(text);
      if (!read.ok) return send({ type: "refused", error: read.error.message });
      if (read.value.type === "answer") return end.answered(read.value.answer);
      if (read.value.type === "busy") return end.busy();
      if (read.value.type === "reloading") return end.reloading();
      const { id, ...request } = read.value;
      const result = await save(request).catch((error) => ({ status: "refused", reason: messageOf(error) }) as const);
      send({ type: "fixture", id, result });
    },
    closed() {
      unsubscribe();
      end.closed();
    },
  };
}

export function listenToAgent({ bridge }: ServedGame, send: (message: BridgeMessage) => void): Listener {
  const end = bridge.addAgent(send);
  return {
    heard(text) {
      const read = readAgentMessage(text);
      if (!read.ok) return send({ type: "answer", answer: { ok: false, error: read.error.message } });
      return read.value.type === "attach" ? end.attach() : end.ask(read.value.command);
    },
    closed: end.closed,
  };
}

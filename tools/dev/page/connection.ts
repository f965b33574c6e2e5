/** The page's line to the dev server. It comes back by itself when the server does, and answers every request. */
import type { FixtureRequest, FixtureResult } from "../../verify/save-fixture.ts";
import type { PageMessage, ServerMessage } from "./messages.ts";

const RECONNECT_MS = 1000;
const OFFLINE: FixtureResult = { status: "refused", reason: "ticktape dev is not running; start it, and save again" };

export interface Connection {
  saveFixture(request: FixtureRequest): Promise<FixtureResult>;
  /** Lost if the server is away. */
  tell(message: PageMessage): void;
}

export interface ConnectionListener {
  changed(isOpen: boolean): void;
  told(message: Exclude<ServerMessage, { id: number }>): void;
}

export function connect(identity: { tab: string; version: string }, listener: ConnectionListener): Connection {
  const waiting = new Map<number, (result: FixtureResult) => void>();
  let lastId = 0;
  let socket: WebSocket;

  function open(): void {
    socket = new WebSocket(`ws://${location.host}${location.pathname}socket?${new URLSearchParams(identity)}`);
    socket.onopen = () => listener.changed(true);
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      if (message.type !== "fixture") return listener.told(message);
      waiting.get(message.id)?.(message.result);
      waiting.delete(message.id);
    };
    socket.onclose = () => {
      for (const answer of waiting.values()) answer(OFFLINE);
      waiting.clear();
      listener.changed(false);
      setTimeout(open, RECONNECT_MS);
    };
  }
  open();

  function tell(message: PageMessage): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  return {
    tell,
    async saveFixture(request) {
      if (socket.readyState !== WebSocket.OPEN) return OFFLINE;
      const id = ++lastId;
      tell({ type: "save-fixture", id, ...request });
      return new Promise((answer) => waiting.set(id, answer));
    },
  };
}

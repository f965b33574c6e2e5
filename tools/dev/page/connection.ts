/** The page's line to the dev server. It comes back by itself when the server does, and answers every request. */
import type { FixtureRequest, FixtureResult } from "../../host/verify/save-fixture.ts";
import type { PageMessage, ServerMessage } from "./messages.ts";

const RECONNECT_MS = 1000;

export interface Connection {
  saveFixture(request: FixtureRequest): Promise<FixtureResult>;
  /** Lost if the server is away. */
  tell(message: PageMessage): void;
}

export interface ConnectionListener {
  changed(isOpen: boolean): void;
  told(message: Exclude<ServerMessage, { id: number }>): void;
}

/** `offline` is why a run cannot be saved while there is no line. */
export function connect(path: string, offline: string, listener: ConnectionListener): Connection {
  const refusal: FixtureResult = { status: "refused", reason: offline };
  const waiting = new Map<number, (result: FixtureResult) => void>();
  let lastId = 0;
  let socket: WebSocket;

  function open(): void {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = () => listener.changed(true);
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      if (message.type !== "fixture") return listener.told(message);
      waiting.get(message.id)?.(message.result);
      waiting.delete(message.id);
    };
    socket.onclose = () => {
      for (const answer of waiting.values()) answer(refusal);
      waiting.clear();
      listener.changed(false);
      setTimeout(open, RECONNECT_MS);
    };
  }
  open();
  // A browser may freeze a page that is left with its line still open, and an agent would wait on it in vain.
  window.addEventListener("pagehide", () => socket.close());

  function tell(message: PageMessage): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  }

  return {
    tell,
    async saveFixture(request) {
      if (socket.readyState !== WebSocket.OPEN) return refusal;
      const id = ++lastId;
      tell({ type: "save-fixture", id, ...request });
      return new Promise((answer) => waiting.set(id, answer));
    },
  };
}

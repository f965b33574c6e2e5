/** The page's line to the dev server. It comes back by itself when the server does, and answers every request. */
import { messageOf } from "../../../src/values/internal.ts";
import type { AgentCommand } from "../../host/agent/bridge/messages.ts";
import type { CommandRunner } from "../../host/agent/page/run-command.ts";
import type { FixtureRequest, FixtureResult } from "../../host/verify/save-fixture.ts";
import type { PageMessage, ServerMessage } from "./messages.ts";

const RECONNECT_MS = 1000;

interface Host {
  readonly path: string;
  /** Why a run cannot be saved while there is no line. */
  readonly offline: string;
  /** Settles when the page can take an agent's command. */
  runner(): Promise<CommandRunner>;
  changed?(isOpen: boolean): void;
  told(message: Exclude<ServerMessage, { type: "fixture" | "ask" }>): void;
}

export class Connection {
  isLeaving = false;
  readonly #host: Host;
  readonly #waiting = new Map<number, (result: FixtureResult) => void>();
  #lastId = 0;
  #socket: WebSocket;

  constructor(host: Host) {
    this.#host = host;
    this.#socket = this.#open();
    // A browser may freeze a page that is left with its line still open, and an agent would wait on it in vain.
    window.addEventListener("pagehide", () => this.#socket.close());
  }

  /** Lost if the server is away. */
  readonly tell = (message: PageMessage): void => {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  };

  async saveFixture(request: FixtureRequest): Promise<FixtureResult> {
    if (this.#socket.readyState !== WebSocket.OPEN) return { status: "refused", reason: this.#host.offline };
    const id = ++this.#lastId;
    this.tell({ type: "save-fixture", id, ...request });
    return new Promise((answer) => this.#waiting.set(id, answer));
  }

  /** Takes no more commands, puts the run aside, and has the server wait for the next page. */
  async leave(putAside?: () => Promise<void>): Promise<void> {
    this.isLeaving = true;
    await putAside?.();
    this.tell({ type: "reloading" });
  }

  #open(): WebSocket {
    const socket = new WebSocket(location.origin.replace("http", "ws") + this.#host.path);
    socket.onopen = () => this.#host.changed?.(true);
    socket.onmessage = ({ data }) => {
      const message: ServerMessage = JSON.parse(data);
      if (message.type === "ask") return this.#answer(message.command);
      if (message.type !== "fixture") return this.#host.told(message);
      this.#waiting.get(message.id)?.(message.result);
      this.#waiting.delete(message.id);
    };
    socket.onclose = () => {
      for (const answer of this.#waiting.values()) answer({ status: "refused", reason: this.#host.offline });
      this.#waiting.clear();
      this.#host.changed?.(false);
      setTimeout(() => {
        this.#socket = this.#open();
      }, RECONNECT_MS);
    };
    return socket;
  }

  async #answer(command: AgentCommand): Promise<void> {
    const runCommand = await this.#host.runner();
    // The server asks again, of the new page.
    if (this.isLeaving) return;
    try {
      this.tell({ type: "answer", answer: { ok: true, value: await runCommand(command) } });
    } catch (error) {
      this.tell({ type: "answer", answer: { ok: false, error: messageOf(error) } });
    }
  }
}

/** Puts a relay on Bun's sockets and clock. A server of the user's own can mount it beside its other routes. */

import type { RelayLimits } from "../../src/net/index.ts";
import {
  type Connection,
  completeLimits,
  type Destination,
  type Farewell,
  MAX_STATE_BYTES,
  type Member,
  Relay,
} from "../../src/net/internal.ts";
import { attempt, expectArray, expectFunction, expectObject, messageOf, refuse } from "../../src/values/internal.ts";
import { isLoopback } from "../host/pages/same-origin.ts";
import { shareSockets } from "./share-sockets.ts";

const CLOSE_CODES: Readonly<Record<Farewell["kind"], number>> = {
  over: 1000,
  stopped: 1001,
  refused: 1008,
  dropped: 1013,
};
const MAX_CLOSE_REASON = 123;

export interface RelayOptions {
  /** The pages that may connect, such as `https://game.example`. Default: those at a loopback address. */
  readonly origins?: readonly string[];
  /** Decides who may come in. Only `true` lets a client in; a text is the reason that it is given. */
  signIn?(request: Request, wanted: Destination): boolean | string | Promise<boolean | string>;
  readonly limits?: Partial<RelayLimits>;
  /** Is told of each client that is turned away or dropped. The line may hold a stranger's text. */
  log?(line: string): void;
}

/** A socket's `data`. */
export interface RelaySocketData {
  readonly destination: Destination;
  readonly refusal: string | undefined;
  member?: Member;
}

/** A `Bun.Server`, whatever other sockets it has. */
interface Upgrader {
  upgrade(request: Request, options: { data: RelaySocketData }): boolean;
}

export interface RelayServer {
  /** Upgrades a request to a client's socket, or answers it with why not. */
  fetch(request: Request, server: Upgrader): Promise<Response | undefined>;
  /** For `Bun.serve`, if the relay's sockets are its only ones. */
  readonly websocket: Bun.WebSocketHandler<RelaySocketData>;
  /** In place of `websocket`, for a server with sockets of its own. The relay's limits on size hold for those too. */
  beside<Data>(own: Bun.WebSocketHandler<Data>): Bun.WebSocketHandler<Data | RelaySocketData>;
  readonly rooms: number;
  readonly connections: number;
  /** Ends every match, tells its clients so, and lets no more in. */
  stop(): void;
}

export function createRelay(options: RelayOptions = {}): RelayServer {
  expectObject(options, "the options of createRelay", ["origins", "signIn", "limits", "log"]);
  const { signIn = () => true, log = () => {} } = options;
  expectFunction(signIn, "signIn");
  expectFunction(log, "log");
  const origins = options.origins && expectArray(options.origins, "origins").map(checkOrigin);
  const limits = completeLimits(options.limits);
  const relay = new Relay(limits);
  /** The `data` of its own sockets. */
  const issued = new WeakSet<object>();
  let timer: Timer | undefined;
  let dueMs = Number.POSITIVE_INFINITY;

  /** An empty relay has no timer, and so keeps no process alive. */
  function wakeAt(atMs: number): void {
    if (atMs >= dueMs) return;
    clearTimeout(timer);
    dueMs = atMs;
    timer = setTimeout(
      () => {
        dueMs = Number.POSITIVE_INFINITY;
        const nextMs = relay.update(performance.now());
        if (relay.connections + relay.rooms > 0) wakeAt(nextMs);
      },
      Math.max(Math.ceil(atMs - performance.now()), 0),
    ).unref();
  }

  async function whyRefused(request: Request, destination: Destination): Promise<string | undefined> {
    try {
      const answer = await signIn(request, destination);
      return answer === true ? undefined : (typeof answer === "string" && answer) || "it is not signed in";
    } catch (error) {
      log(`signIn threw: ${messageOf(error)}`);
      return "its sign-in could not be checked";
    }
  }

  function connectionOf(socket: Bun.ServerWebSocket<RelaySocketData>): Connection {
    return {
      send: (text) => void socket.send(text),
      unreadBytes: () => socket.getBufferedAmount(),
      close({ kind, reason }) {
        if (kind === "refused" || kind === "dropped")
          log(`${kind} a client of the room ${JSON.stringify(socket.data.destination.room)}: ${reason}`);
        socket.close(CLOSE_CODES[kind], reason.replace(/[^ -~]/g, "?").slice(0, MAX_CLOSE_REASON));
      },
    };
  }

  const websocket: Bun.WebSocketHandler<RelaySocketData> = {
    maxPayloadLength: MAX_STATE_BYTES,
    // The relay drops a slow client before this. Without the flag, Bun would leave out frames in silence.
    backpressureLimit: 2 * limits.unreadBytes + limits.historyBytes + MAX_STATE_BYTES,
    closeOnBackpressureLimit: true,
    open(socket) {
      const { data } = socket;
      const nowMs = performance.now();
      data.member = relay.connect(connectionOf(socket), data.destination, nowMs);
      if (data.refusal) relay.dismiss(data.member, { kind: "refused", reason: data.refusal }, nowMs);
      wakeAt(relay.dueMsOf(data.member));
    },
    message({ data: { member } }, message) {
      if (!member) return;
      if (typeof message === "string") relay.receive(member, message, performance.now());
      else relay.dismiss(member, { kind: "refused", reason: "a message must be text, not binary" }, performance.now());
      wakeAt(relay.dueMsOf(member));
    },
    close({ data: { member } }) {
      if (member) relay.disconnect(member, performance.now());
    },
  };

  return {
    async fetch(request, server) {
      const origin = request.headers.get("Origin");
      // Only a browser sends one, and only a browser can be made to connect by a page that its user did not mean to trust.
      if (origin !== null && !(origins ? origins.includes(origin) : isLoopback(origin))) {
        log(`refused a page at ${origin}, which is not among the allowed origins`);
        return new Response("refused: the relay does not allow this origin", { status: 403 });
      }
      const notSocket = (): Response =>
        new Response("this is a ticktape relay: connect with joinRoom", { status: 426 });
      if (request.headers.get("Upgrade")?.toLowerCase() !== "websocket") return notSocket();
      const query = new URL(request.url).searchParams;
      const destination = { room: query.get("room") ?? "", spectator: query.has("spectator") };
      // A page cannot read the answer to an upgrade, so a refusal is given on the socket.
      const data = { destination, refusal: await whyRefused(request, destination) };
      issued.add(data);
      return server.upgrade(request, { data }) ? undefined : notSocket();
    },
    websocket,
    beside: (own) => shareSockets(websocket, own, (data) => issued.has(data as object)),
    get rooms() {
      return relay.rooms;
    },
    get connections() {
      return relay.connections;
    },
    stop: () => relay.stop(performance.now()),
  };
}

function checkOrigin(given: unknown): string {
  const parsed = attempt(() => new URL(given as string));
  const origin = parsed.ok && parsed.value.host !== "" ? `${parsed.value.protocol}//${parsed.value.host}` : undefined;
  return origin ?? refuse("an origin", "the address of a page, such as https://game.example", given);
}

/** Gives a client a real socket and a real clock. It needs no page, so it runs in Bun as in browsers. */
import type { Game } from "../../../core/index.ts";
import type { Match, MatchOptions } from "../../../net/index.ts";
import { Client, type Socket, type SocketEvents } from "../../../net/internal.ts";
import { expectObject, expectText, refuse } from "../../../values/internal.ts";
import { pageBuild } from "./page-build.ts";

const PULSE_MS = 100;

export interface JoinOptions<G extends Game = Game> extends MatchOptions<G> {
  /** Of the relay, such as `ws://127.0.0.1:8426`. Its own query, which may carry a sign-in, is kept. */
  readonly url: string | URL;
  /** Aborting it gives up the wait for the match. It does nothing to a match that has begun. */
  readonly signal?: AbortSignal;
}

/** Settles when the match begins for this client: when the room is full, or a latecomer has a state to start from. */
export function joinRoom<G extends Game>(game: G, options: JoinOptions<G>): Promise<Match<G>> {
  return new Promise((resolve, reject) => {
    expectObject(options, "the options of joinRoom, such as { url, room },");
    const { url, signal, build = pageBuild(), ...rest } = options;
    const address = addressOf(url, rest);
    signal?.throwIfAborted();
    const client = new Client(game, { ...rest, build } as MatchOptions, {
      name: navigator.userAgent,
      now: () => performance.now(),
      random: () => crypto.getRandomValues(new Uint32Array(1))[0],
      connect: (events) => connect(address, events),
      settled(result) {
        signal?.removeEventListener("abort", abort);
        if (result.ok) resolve(result.value as unknown as Match<G>);
        else reject(signal?.aborted ? signal.reason : result.error);
      },
      ended: () => stopPulses(),
    });
    const stopPulses = startPulses(() => client.pulse());
    const abort = (): void => client.leave();
    signal?.addEventListener("abort", abort);
  });
}

/**
 * In a page that has been hidden for a while, Chrome runs an interval, or a timer that a timer has set, once a minute.
 * One that a message's handler has set still runs within a second. Returns what stops it.
 */
function startPulses(pulse: () => void): () => void {
  const { port1, port2 } = new MessageChannel();
  let timer = setTimeout(beat, PULSE_MS);
  function beat(): void {
    port2.postMessage(null);
    pulse();
  }
  port1.onmessage = () => {
    timer = setTimeout(beat, PULSE_MS);
  };
  return () => {
    clearTimeout(timer);
    port1.onmessage = null;
    port1.close();
  };
}

/** The room is in the address so that a load balancer can route by it. */
function addressOf(url: string | URL, { room, spectator }: Pick<MatchOptions, "room" | "spectator">): URL {
  const text = url instanceof URL ? url.href : expectText(url, "url");
  if (!/^(ws|http)s?:\/\//.test(text) || !URL.canParse(text))
    refuse("url", "the relay's address, such as ws://127.0.0.1:8426", text);
  const address = new URL(text.replace(/^http/, "ws"));
  address.searchParams.set("room", room);
  if (spectator) address.searchParams.set("spectator", "");
  return address;
}

function connect(address: URL, events: SocketEvents): Socket {
  const socket = new WebSocket(address);
  // A browser does not tell a page why a socket did not open.
  let reason = `${address.origin} cannot be reached, or does not allow this page's origin`;
  socket.onopen = () => {
    reason = `${address.origin} has closed the connection`;
    events.opened();
  };
  socket.onmessage = ({ data }) => events.received(String(data));
  socket.onclose = () => events.closed(reason);
  return socket;
}

/**
 * Puts a slow network between a page and the relay. The server does the waiting, because a browser throttles the timers of
 * a hidden tab. As with TCP, nothing is lost, and nothing overtakes: a late message holds up those behind it, and a close too.
 */
import type { SocketListener } from "../host/agent/bridge/bridge.ts";
import type { RelayServer, RelaySocketData } from "../relay/index.ts";
import type { Table } from "./page/messages.ts";

type Conditions = () => Pick<Table, "delayMs" | "jitterMs">;
type Socket = Pick<Bun.ServerWebSocket<unknown>, "send" | "close" | "getBufferedAmount">;

/** `query` is that of the address which `joinRoom` made. `conditions` is asked anew for each message. */
export function listenToPlayer(
  { websocket: relay }: RelayServer,
  query: URLSearchParams,
  socket: Socket,
  conditions: Conditions,
): SocketListener {
  const [up, down] = [slowLine(conditions), slowLine(conditions)];
  const destination = { room: query.get("room") ?? "", spectator: query.has("spectator") };
  const farEnd = {
    data: { destination, refusal: undefined },
    send: (text: string) => down(() => socket.send(text)),
    close: (code: number, reason: string) => down(() => socket.close(code, reason)),
    getBufferedAmount: () => socket.getBufferedAmount(),
  } as unknown as Bun.ServerWebSocket<RelaySocketData>;
  relay.open?.(farEnd);
  return {
    heard: (text) => up(() => relay.message?.(farEnd, text)),
    closed: () => up(() => relay.close?.(farEnd, 1000, "")),
  };
}

/** One direction. Returns the function that sends a delivery down it. */
export function slowLine(conditions: Conditions): (deliver: () => void) => void {
  let last: Promise<unknown> = Promise.resolve();
  return (deliver) => {
    const { delayMs, jitterMs } = conditions();
    last = Promise.all([last, Bun.sleep(delayMs + Math.random() * jitterMs)]).then(deliver);
  };
}

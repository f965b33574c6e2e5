/** A Bun server has one handler for all its sockets. This makes one of two, and neither ever sees a socket of the other. */

type Handler = Bun.WebSocketHandler<unknown>;

export function shareSockets<Ours, Theirs>(
  ours: Bun.WebSocketHandler<Ours>,
  theirs: Bun.WebSocketHandler<Theirs>,
  isOurs: (data: unknown) => boolean,
): Bun.WebSocketHandler<Ours | Theirs> {
  const handlerOf = ({ data }: Bun.ServerWebSocket<unknown>): Handler => (isOurs(data) ? ours : theirs) as Handler;
  const larger = (name: "maxPayloadLength" | "backpressureLimit"): number =>
    Math.max(ours[name] ?? 0, theirs[name] ?? 0);
  return {
    ...(theirs as Bun.WebSocketHandler<Ours | Theirs>),
    maxPayloadLength: larger("maxPayloadLength"),
    backpressureLimit: larger("backpressureLimit"),
    closeOnBackpressureLimit: ours.closeOnBackpressureLimit,
    open: (socket) => handlerOf(socket).open?.(socket),
    message: (socket, message) => handlerOf(socket).message?.(socket, message),
    drain: (socket) => handlerOf(socket).drain?.(socket),
    close: (socket, code, reason) => handlerOf(socket).close?.(socket, code, reason),
    ping: (socket, data) => handlerOf(socket).ping?.(socket, data),
    pong: (socket, data) => handlerOf(socket).pong?.(socket, data),
  };
}

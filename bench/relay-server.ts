/** A server for the relay's suite, in a process of its own. It tells its parent its port, and then answers each question. */
import { heapStats } from "bun:jsc";
import { createRelay } from "ticktape/relay";

export type ServerKind = "relay" | "bare";

const TICK_MS = 1000 / 60;
const ADDRESS = { hostname: "127.0.0.1", port: 0 };

function serveRelay(): number | undefined {
  const { fetch, websocket } = createRelay({ log: console.error });
  return Bun.serve({ ...ADDRESS, fetch, websocket }).port;
}

/** The least that a relay could do: one empty frame to each room for each tick. It looks at nothing that it is sent. */
function serveBare(): number | undefined {
  const rooms = new Set<string>();
  const server = Bun.serve<string>({
    ...ADDRESS,
    fetch(request, server) {
      server.upgrade(request, { data: new URL(request.url).search });
    },
    websocket: {
      open(socket) {
        rooms.add(socket.data);
        socket.subscribe(socket.data);
      },
      message() {},
    },
  });
  let tick = 0;
  function publish(): void {
    const text = `{"type":"frames","upTo":${++tick},"frames":[]}`;
    for (const room of rooms) server.publish(room, text);
    setTimeout(publish, Math.ceil(TICK_MS - (performance.now() % TICK_MS)));
  }
  publish();
  return server.port;
}

process.on("message", (question) => {
  if (question === "heap") Bun.gc(true);
  const { user, system } = process.cpuUsage();
  process.send?.(question === "heap" ? heapStats().heapSize : user + system);
});
process.on("disconnect", () => process.exit());
process.send?.(process.argv[2] === "relay" ? serveRelay() : serveBare());

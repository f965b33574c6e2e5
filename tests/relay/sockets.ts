/** Relays and clients on real sockets, all on loopback. What a test starts here is ended after it. */
import { afterEach } from "bun:test";
import { connect, createServer } from "node:net";
import { joinRoom } from "ticktape/net";
import { createRelay } from "ticktape/relay";
import { CLI } from "../support/project.ts";
import tag from "../support/tag.ts";

export const HELLO = {
  type: "hello",
  protocol: 2,
  terms: {
    game: "tag",
    version: 1,
    tickRate: 60,
    build: null,
    level: null,
    config: { players: 2, ticks: 0 },
    canSave: true,
  },
  secret: "s".repeat(32),
  spareSeed: 1,
  wantsOwnSeat: false,
};

/** Call once at the top of a test file. */
export function useSockets() {
  const endings = [];
  const matches = [];
  afterEach(async () => {
    for (const match of matches.splice(0)) match.leave();
    for (const end of endings.splice(0).reverse()) await end();
  });

  function listen(options) {
    const server = Bun.serve({ hostname: "127.0.0.1", port: 0, ...options });
    endings.push(() => void server.stop(true));
    return `ws://127.0.0.1:${server.port}`;
  }

  function serveRelay(options = {}) {
    const logged = [];
    const relay = createRelay({ log: (line) => logged.push(line), ...options });
    const url = listen({ fetch: relay.fetch, websocket: relay.websocket });
    endings.push(relay.stop);
    return { relay, url, logged };
  }

  function spawn(command, options = {}) {
    const child = Bun.spawn(command, { stdout: "pipe", stderr: "pipe", ...options });
    endings.push(() => {
      child.kill();
      return child.exited;
    });
    return child;
  }

  /** The real command. `printed` is the first that it prints. */
  async function startRelay(...flags) {
    const child = spawn([process.execPath, CLI, "relay", "--port", "0", "--json", ...flags]);
    const { value } = await child.stdout.getReader().read();
    const printed = JSON.parse(new TextDecoder().decode(value));
    return { child, printed, url: printed.url };
  }

  async function join(url, options = {}) {
    const match = await joinRoom(tag, { url, room: "r", ...options });
    matches.push(match);
    return match;
  }

  /** Gives every match its frames until `isDone`. */
  async function until(isDone) {
    const endMs = performance.now() + 20_000;
    while (!(await isDone())) {
      if (performance.now() > endMs) throw new Error(`never true: ${isDone}`);
      for (const match of matches) match.update();
      await Bun.sleep(5);
    }
  }

  /** A socket that sends what the test says. `closed` gives the close code. */
  async function open(url, options) {
    const socket = new WebSocket(url, options);
    const heard = [];
    socket.onmessage = ({ data }) => heard.push(data.startsWith("{") ? JSON.parse(data) : data);
    const closed = new Promise((resolve) => socket.addEventListener("close", ({ code }) => resolve(code)));
    endings.push(() => socket.close());
    const isOpen = await Promise.race([
      new Promise((resolve) => socket.addEventListener("open", () => resolve(true))),
      closed.then(() => false),
    ]);
    return { socket, heard, closed, isOpen };
  }

  /** A line to `url` that the test can break, or stop reading from. */
  async function lineTo(url) {
    const pairs = [];
    const server = createServer((near) => {
      const far = connect(Number(new URL(url).port), "127.0.0.1");
      for (const socket of [near, far]) socket.setNoDelay().on("error", () => {});
      near.pipe(far).pipe(near);
      pairs.push({ near, far });
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    function cut() {
      for (const { near, far } of pairs.splice(0)) for (const socket of [near, far]) socket.destroy();
    }
    endings.push(() => {
      cut();
      server.close();
    });
    function stopReading() {
      for (const { far } of pairs) far.unpipe().pause();
    }
    return { url: `ws://127.0.0.1:${server.address().port}`, cut, stopReading };
  }

  return { listen, serveRelay, spawn, startRelay, join, until, open, lineTo };
}

export function failureOf(joining) {
  return joining.then(
    () => "it was let in",
    ({ code, message }) => `${code}: ${message}`,
  );
}

/** A port of loopback that was free a moment ago. */
export function freePort() {
  const listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const { port } = listener;
  listener.stop(true);
  return port;
}

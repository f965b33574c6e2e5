/**
 * A relay with 500 rooms of two, on loopback. A server's CPU time is counted per message of frames that reaches a client,
 * so a relay that falls below 60 Hz on a busy machine is not flattered.
 */
import { heapStats } from "bun:jsc";
import { resolve } from "node:path";
import { completeLimits, Relay } from "../../src/net/internal.ts";
import { median } from "../measure.ts";
import type { ServerKind } from "../relay-server.ts";
import { type Row, within } from "../row.ts";

const ROOMS = 500;
const TICK_RATE = 60;
const BLOCK_TICKS = 15;
const FRAMES = '{"type":"frames","upTo":';
const TERMS = { game: "bench", version: 1, tickRate: TICK_RATE, build: null, level: null, config: {}, canSave: true };
/** About as large as the arena's. */
const STATE = { bytes: 12_000, data: "a".repeat(2000) };
/** By then a room has all the frames, checks and states that it keeps. */
const FULL_SECONDS = 32;

/** Says hello, and returns what hears the relay. In a second it sends six actions, four blocks of checks and two pings. */
function player(index: number, send: (text: string) => void): (text: string) => boolean {
  const say = (message: object): void => send(JSON.stringify(message));
  let [last, number, block] = [0, 0, 0];
  const secret = String(index).padStart(32, "0");
  say({ type: "hello", protocol: 2, terms: TERMS, secret, spareSeed: 1, wantsOwnSeat: false });
  return (text) => {
    if (text.startsWith('{"type":"farewell"')) throw new Error(`a client was sent away: ${text}`);
    if (text.startsWith('{"type":"state-wanted"')) say({ type: "state", block: block - 1, packed: STATE });
    if (!text.startsWith(FRAMES)) return false;
    const tick = Number.parseInt(text.slice(FRAMES.length, FRAMES.length + 10), 10);
    const isDue = (every: number): boolean => Math.floor((tick + index) / every) > Math.floor((last + index) / every);
    if (isDue(10)) {
      const actions = [{ type: "axis", name: "moveX", value: (++number % 3) - 1 }];
      say({ type: "actions", number, tick: tick + 5, actions });
    }
    if (isDue(30)) say({ type: "ping", sentAtMs: performance.now(), confirmedTick: tick });
    for (; (block + 1) * BLOCK_TICKS <= tick; block++)
      say({ type: "checks", block, checks: String(block).padStart(8, "0").repeat(BLOCK_TICKS) });
    last = tick;
    return true;
  };
}

/** A server with all its clients. */
async function start(kind: ServerKind) {
  let answer = Promise.withResolvers<number>();
  const server = Bun.spawn([process.execPath, resolve(import.meta.dir, "../relay-server.ts"), kind], {
    stderr: "inherit",
    ipc: (value) => answer.resolve(value),
    onExit: () => answer.resolve(Number.NaN),
  });
  const port = await answer.promise;
  const sockets: WebSocket[] = [];
  let frames = 0;
  function connect(index: number): Promise<void> {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/?room=${index >> 1}`);
    sockets.push(socket);
    return new Promise((opened, failed) => {
      socket.onerror = failed;
      socket.onopen = () => {
        const hear = player(index, (text) => socket.send(text));
        socket.onmessage = ({ data }) => {
          if (hear(data)) frames++;
        };
        opened();
      };
    });
  }
  for (let first = 0; first < 2 * ROOMS; first += 200)
    await Promise.all(Array.from({ length: 200 }, (_, index) => connect(first + index)));

  function ask(question: "cpu" | "heap"): Promise<number> {
    answer = Promise.withResolvers();
    server.send(question);
    return answer.promise;
  }
  /** For each second: the milliseconds of CPU that a second's frames for all the clients took. */
  async function cpuMs(seconds: number): Promise<number[]> {
    const costs: number[] = [];
    while (costs.length < seconds) {
      const [usBefore, framesBefore] = [await ask("cpu"), frames];
      await Bun.sleep(1000);
      costs.push((((await ask("cpu")) - usBefore) / 1000 / (frames - framesBefore)) * 2 * ROOMS * TICK_RATE);
    }
    return costs;
  }
  async function stop(): Promise<void> {
    for (const socket of sockets) socket.close();
    server.kill();
    await server.exited;
  }
  return { cpuMs, heapMb: async () => (await ask("heap")) / 1e6, stop };
}

async function bareCpuMs(): Promise<number[]> {
  const bare = await start("bare");
  const costs = await bare.cpuMs(4);
  await bare.stop();
  return costs.slice(1);
}

/** Without sockets and in made-up time, so that a slow leak has long enough to show. */
function heapOverMinutes(): Row {
  const rooms = 20;
  const relay = new Relay(completeLimits());
  const inbox: (() => void)[] = [];
  let nowMs = 0;
  for (let index = 0; index < 2 * rooms; index++) {
    const connection = { send: (text: string) => void hear(text), close() {}, unreadBytes: () => 0 };
    const member = relay.connect(connection, { room: String(index >> 1), spectator: false }, nowMs);
    const hear = player(index, (text) => inbox.push(() => relay.receive(member, text, nowMs)));
  }
  const [early, late] = [1, 10].map((minutes) => {
    for (; nowMs < minutes * 60_000; nowMs += 1000 / TICK_RATE) {
      for (const deliver of inbox.splice(0)) deliver();
      relay.update(nowMs);
    }
    Bun.gc(true);
    return heapStats().heapSize / 1e6;
  });
  if (relay.connections !== 2 * rooms) throw new Error("the relay has lost clients");
  const work = `heap, ${rooms} rooms, 10 made-up minutes`;
  return within({ work, ours: late, peer: ["after 1 minute", early], unit: "MB", target: 1.1 });
}

export default async function* relay(): AsyncIterable<Row> {
  const madeUp = heapOverMinutes();
  const before = await bareCpuMs();
  const ours = await start("relay");
  await Bun.sleep(FULL_SECONDS * 1000);
  const full = await ours.heapMb();
  const costs = await ours.cpuMs(7);
  const later = await ours.heapMb();
  await ours.stop();
  const peer = ["a bare publish loop", median([...before, ...(await bareCpuMs())])] as const;
  yield within({ work: `CPU a second, ${ROOMS} rooms of two`, ours: median(costs), peer, unit: "ms", target: 2 });
  const work = `heap, ${ROOMS} rooms, after ${FULL_SECONDS + 7} s`;
  yield within({ work, ours: later, peer: [`after ${FULL_SECONDS} s`, full], unit: "MB", target: 1.1 });
  yield madeUp;
}

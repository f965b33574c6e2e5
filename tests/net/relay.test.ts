/** Clients that do not keep to the protocol, against a room in which an honest match goes on. */
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { action, createRng, field } from "ticktape";
import { completeLimits, Relay } from "../../src/net/internal.ts";
import { blockTicksOf } from "../../src/net/protocol/checks.ts";
import { TestLine } from "../../tools/testing/network/test-line.ts";
import { Timeline } from "../../tools/testing/network/wire.ts";
import tag, { tagWith } from "../support/tag.ts";

const config = { players: 3 };
const terms = {
  game: "tag",
  version: 1,
  tickRate: 60,
  build: null,
  level: null,
  config: { players: 3, ticks: 0 },
  canSave: true,
};
const hello = { type: "hello", protocol: 2, terms, secret: "s".repeat(32), spareSeed: 1, wantsOwnSeat: false };
const jump = { type: "press", name: "jump" };
const lie = { type: "checks", block: 0, checks: "0".repeat(8 * 15) };
const evidence = (piece, packed) => ({ type: "evidence", tick: 0, piece, packed });

function withStranger({ spectator = false, limits = {}, greets = true, game = tag } = {}) {
  const [relay, timeline] = [new Relay(completeLimits(limits)), new Timeline()];
  const options = { room: "r", players: 3, startWith: 2, config };
  const lines = [1, 2].map((seed) => new TestLine(game, options, relay, timeline, createRng(seed), { delayMs: 20 }));
  function run(ms, each = () => {}) {
    for (let passed = 0; passed < ms; passed += 16) {
      timeline.runTo(timeline.nowMs + 16);
      relay.update(timeline.nowMs);
      each();
      for (const line of lines) if (line.hasJoined) line.client.update();
    }
  }
  run(500);
  /** Another connection to the room. */
  function connect(spectator = false) {
    const stranger = { farewell: undefined, unread: 0, heard: [] };
    const connection = {
      send: (text) => stranger.heard.push(JSON.parse(text)),
      close: (farewell) => (stranger.farewell = farewell),
      unreadBytes: () => stranger.unread,
    };
    const member = relay.connect(connection, { room: "r", spectator }, timeline.nowMs);
    const send = (message) =>
      relay.receive(member, typeof message === "string" ? message : JSON.stringify(message), timeline.nowMs);
    const heardOf = (type) => stranger.heard.filter((message) => message.type === type);
    return { stranger, send, heardOf };
  }
  const first = connect(spectator);
  if (greets) first.send(hello);
  /** Returns the events of the honest players' run. */
  function expectNoHarm() {
    const before = lines[0].match.confirmedTick;
    run(1000);
    for (const { match } of lines) expect([match.status, match.desync]).toEqual(["playing", null]);
    expect(lines[0].match.confirmedTick - before).toBeGreaterThan(55);
    return lines[0].match.confirmed.events(({ type }) => type !== "left" && type !== "came");
  }
  return { ...first, relay, connect, run, expectNoHarm, lines };
}

test.each([
  ["text that is not JSON", "{", "JSON"],
  ["a message of no known type", { type: "__proto__" }, "unknown type of message"],
  ["a second hello", hello, "says hello first, and only once"],
  ["a message that is too long", { type: "ping", pad: "x".repeat(17_000) }, "over the limit of 16384"],
  ["a message that is too long in bytes alone", { type: "ping", pad: "界".repeat(6000) }, "of 18024 bytes is over"],
  ["a state unasked", { type: "state", block: 0, packed: null }, "nobody asked for"],
  ["data that unpacks to too much", { type: "evidence", packed: { bytes: 2 ** 26, data: "a" } }, "to 33554432"],
  [
    "deep nesting",
    `{"type":"actions","number":1,"tick":0,"actions":${"[".repeat(5000)}${"]".repeat(5000)}}`,
    "nested more than",
  ],
  [
    "a batch out of order",
    { type: "actions", number: 2, tick: 0, actions: [jump] },
    "batch 2 of its actions after batch 0",
  ],
  ["checks of the future", { type: "checks", block: 99, checks: "00000000" }, "ticks that it cannot have run"],
  ["evidence unasked", evidence(0, { bytes: 1, data: "a" }), "nobody asked for"],
  ["checks with a gap", { ...lie, block: 1, checks: "00000000" }, "leaves out the checks of some ticks"],
  ["word of a restart", { type: "restarted" }, "a state that it was not given"],
])("a client that sends %s is dropped with the reason", (_, message, reason) => {
  const { stranger, send, expectNoHarm } = withStranger();
  send(message);
  expect(stranger.farewell).toEqual({ kind: "refused", reason: expect.stringContaining(reason) });
  expect(stranger.heard.at(-1)).toEqual({ type: "farewell", ...stranger.farewell });
  expect(expectNoHarm()).toEqual([]);
});

test("a client of another protocol is told to update", () => {
  const { stranger, send } = withStranger({ greets: false });
  send({ ...hello, protocol: 1 });
  expect(stranger.farewell.reason).toContain("it speaks protocol 1, and the relay 2");
});

test("a client acts only for its own seat, and what the game would refuse is left out on every client", () => {
  const { send, expectNoHarm } = withStranger();
  const bad = [
    null,
    7,
    [],
    { type: "pose", name: "$despawn", args: [1] },
    { type: "press", name: "fly" },
    { type: "axis", name: "move", value: 9 },
  ];
  const say = (word) => ({ type: "intent", name: "say", payload: { word } });
  send({
    type: "actions",
    number: 1,
    tick: 0,
    player: 0,
    actions: [...bad, say("x"), { ...jump, player: 0 }, { type: "press", name: "away" }, say(5)],
  });
  expect(expectNoHarm().map(({ type, payload }) => [type, payload])).toEqual([
    ["said", { seat: 2, word: 5 }],
    ["jump", { seat: 2 }],
  ]);
});

test("an action with a number that is not finite is left out on every client, and the match goes on", () => {
  const Buy = action.intent("buy", {
    n: field.f64,
    lots: field.list(field.record({ n: field.f64 })),
    note: field.json(null),
  });
  function shop({ input, emit }) {
    for (const seat of [0, 1, 2]) for (const { n } of input.intents(Buy, seat)) emit("bought", { seat, n });
  }
  const game = tagWith(shop, { actions: [...tag.actions, Buy] });
  const { stranger, send, lines, expectNoHarm } = withStranger({ game });
  const buy = (payload) => ({ type: "intent", name: "buy", payload });
  const payloads = [
    { n: { $: "NaN" } },
    { lots: [{ n: { $: "Infinity" } }] },
    { note: [{ $: "-Infinity" }] },
    { n: "huge" },
    { n: 5 },
  ];
  send(JSON.stringify({ type: "actions", number: 1, tick: 0, actions: payloads.map(buy) }).replace('"huge"', "1e999"));
  expect(() => lines[0].match.act(buy({ lots: [{ n: Number.NaN }] }))).toThrow("buy.lots[0].n must be a finite number");
  expect(expectNoHarm().map(({ payload }) => payload)).toEqual([{ seat: 2, n: 5 }]);
  expect(stranger.farewell).toBeUndefined();
});

test("a spectator can neither act nor put the match in doubt", () => {
  const { stranger, send, expectNoHarm } = withStranger({ spectator: true });
  send({ type: "checks", block: 0, checks: "0".repeat(8 * 15) });
  expect(stranger.heard.at(-1)).toEqual({ type: "mismatch", tick: 0 });
  send({ type: "actions", number: 1, tick: 0, actions: [jump] });
  expect(stranger.farewell.reason).toBe("a spectator cannot send actions");
  expect(expectNoHarm()).toEqual([]);
});

test("an action for a frame that has closed, or for the far future, is taken soon and once", () => {
  const { send, run, expectNoHarm } = withStranger();
  for (const [index, tick] of [1, 2e9].entries())
    send({
      type: "actions",
      number: index + 1,
      tick,
      actions: [{ type: "intent", name: "say", payload: { word: index } }],
    });
  run(1200);
  expect(expectNoHarm().map(({ payload }) => payload.word)).toEqual([0, 1]);
});

const ping = { type: "ping", sentAtMs: 0, confirmedTick: 0 };

test.each([
  ["messages", ping, 1250],
  ["bytes", { ...ping, pad: "x".repeat(16_000) }, 20],
  ["wide characters", { ...ping, pad: "界".repeat(5333) }, 20],
])("a flood of %s is cut off", (_, message, allowed) => {
  const { stranger, send, expectNoHarm } = withStranger();
  let sent = 0;
  for (; !stranger.farewell; sent++) send(message);
  expect(stranger.farewell.reason).toContain("more than 250 messages or 65536 bytes");
  expect(sent).toBeWithin(allowed - 1, allowed + 2);
  expectNoHarm();
});

test("a client that is silent, does not read, or falls ever further behind is dropped", () => {
  const silent = withStranger({ greets: false });
  silent.run(16_000);
  expect(silent.stranger.farewell).toEqual({ kind: "dropped", reason: "the client has been silent for 15 s" });

  const deaf = withStranger();
  deaf.stranger.unread = 17e6;
  deaf.run(600);
  expect(deaf.stranger.farewell.reason).toContain("bytes left to read");
  deaf.expectNoHarm();

  const slow = withStranger({ limits: { behindSeconds: 2, silentSeconds: 2 } });
  slow.run(5000, () => slow.send(ping));
  expect(slow.stranger.farewell.reason).toContain("its game is over 2 s behind");
  slow.expectNoHarm();
});

test("a player that lies about its checks and gives rubbish as evidence causes a report, and no more", () => {
  const { send, run, lines } = withStranger();
  send(lie);
  for (const [piece, bytes] of [3, 2 ** 24].entries()) send(evidence(piece, { bytes, data: "rubbish" }));
  run(1000);
  for (const { match } of lines)
    expect([match.status, match.desync]).toMatchObject([
      "playing",
      { tick: 0, system: null, differences: [], strayed: [2] },
    ]);
});

const large = { bytes: 9, data: "a".repeat(100_000) };
const batchOf = (number, actions) => ({ type: "actions", number, tick: 0, actions });
const saying = (text) => ({ type: "intent", name: "say", payload: { text } });

test.each([
  ["actions", batchOf(1, Array(9000).fill(jump))],
  ["actions with data", batchOf(1, [{ ...jump, ...large }])],
  ["values beside the data", { type: "evidence", packed: large, more: Array(9000).fill({}) }],
])("a client that may send large evidence cannot send large %s instead", (_, message) => {
  const { stranger, send, expectNoHarm } = withStranger();
  send(lie);
  send(message);
  expect(stranger.farewell.reason).toContain("only a packed state may take a message over the limit of 16384 bytes");
  expect(expectNoHarm()).toEqual([]);
});

test("the others get a seat's evidence once, however often its player returns", () => {
  const { send, connect, heardOf, run } = withStranger({ limits: { silentSeconds: 99, behindSeconds: 99 } });
  const watcher = connect(true);
  watcher.send({ ...hello, secret: "w".repeat(32) });
  send(lie);
  for (let times = 0; times < 5; times++) {
    const again = connect();
    again.send({ ...hello, resume: { startedAtMs: heardOf("start")[0].startedAtMs, upTo: 0 } });
    run(3500);
    for (const piece of [0, 1]) again.send(evidence(piece, large));
    expect(again.stranger.farewell).toBeUndefined();
  }
  expect(watcher.heardOf("evidence").filter(({ player }) => player === 2)).toHaveLength(2);
});

test("a player whose large state is slow to come is asked once, and keeps its seat", () => {
  const { stranger, send, heardOf, connect, run, lines } = withStranger({ limits: { silentSeconds: 99 } });
  run(21_000);
  for (const line of lines) line.match.leave();
  run(100);
  connect(true).send({ ...hello, secret: "w".repeat(32) });
  run(7000);
  expect(heardOf("state-wanted")).toHaveLength(1);
  send({ type: "state", block: 0, packed: large });
  expect(stranger.farewell).toBeUndefined();
});

test("connecting again earns a seat no more actions", () => {
  const { connect, expectNoHarm } = withStranger();
  let [taken, farewell] = [0, undefined];
  while (!farewell && taken < 100) {
    const { stranger, send } = connect();
    send(hello);
    send(batchOf(++taken, [saying("x".repeat(16_000))]));
    ({ farewell } = stranger);
  }
  expect([taken, farewell.reason]).toEqual([21, "its seat gives more than 65536 bytes of actions a second"]);
  expect(expectNoHarm()).toHaveLength(20);
});

test("numbers that grow when they are passed on count as what the others get", () => {
  const { stranger, send } = withStranger();
  const actions = `[{"type":"intent","name":"say","payload":[${Array(3000).fill("1e20")}]}]`;
  let sent = 0;
  while (!stranger.farewell) send(`{"type":"actions","number":${++sent},"tick":0,"actions":${actions}}`);
  expect(sent).toBe(5);
});

test("what no game could take as an action is not passed on", () => {
  const { send, heardOf, run } = withStranger();
  send(batchOf(1, [...Array(4000).fill(0), {}, jump]));
  run(50);
  const entries = heardOf("frames").flatMap(({ frames }) => frames.flatMap(({ entries }) => entries));
  expect(entries.at(-1)).toEqual({ player: 2, number: 1, actions: [jump] });
});

test("a client splits and limits its actions by bytes, as the relay does", () => {
  const { lines, expectNoHarm } = withStranger();
  const { match } = lines[0];
  expect(() => match.act(saying("界".repeat(6000)))).toThrow("bytes in a match");
  for (let times = 0; times < 3; times++) match.act(saying("界".repeat(4000)));
  expect(expectNoHarm()).toHaveLength(3);
});

test("a latecomer gets the history in pieces, and a room keeps no more bytes of it than its limit", () => {
  const { send, connect, run } = withStranger({ limits: { historyBytes: 200_000 } });
  function watch() {
    const watcher = connect(true);
    watcher.send({ ...hello, secret: "w".repeat(32) });
    return watcher.heardOf("frames");
  }
  for (let number = 1; number <= 12; number++) send(batchOf(number, [saying("界".repeat(5000))]));
  run(600);
  const pieces = watch();
  const batches = pieces.map(({ frames }) => frames.flatMap(({ entries }) => entries.flatMap((e) => e.number ?? [])));
  expect(batches.filter(({ length }) => length > 0)).toEqual([
    [1, 2, 3, 4, 5, 6],
    [7, 8, 9, 10, 11, 12],
  ]);
  expect(pieces[0].upTo).toBe(pieces[0].frames.at(-1).tick);
  for (const number of [13, 14]) send(batchOf(number, [saying("界".repeat(5000))]));
  run(600);
  expect(watch()).toEqual([]);
});

test("a player that claims an ending does not keep latecomers from the match", () => {
  const { relay, send, run } = withStranger();
  send({ ...lie, isLast: true });
  run(6000, () => send(ping));
  const heard = [];
  const connection = { send: (text) => heard.push(JSON.parse(text).type), close() {}, unreadBytes: () => 0 };
  const late = relay.connect(connection, { room: "r", spectator: true }, 6600);
  relay.receive(late, JSON.stringify({ ...hello, secret: "t".repeat(32) }), 6600);
  expect([heard.includes("start"), relay.rooms]).toEqual([true, 1]);
});

test("a state that only its sender vouches for reaches no latecomer, and is not kept", () => {
  const { send, heardOf, connect, run, lines } = withStranger();
  const ticks = blockTicksOf(60);
  const closedBlock = () => Math.floor((heardOf("frames").at(-1).upTo + 1) / ticks) - 1;
  // It passes for an honest player by copying one's checks.
  const honest = lines[0].match.play.run.reports;
  const takeReports = honest.take.bind(honest);
  let [block, isCopying] = [0, true];
  honest.nextBlock = 0;
  honest.take = (nowMs) => {
    const reports = takeReports(nowMs);
    for (const report of isCopying ? reports : []) [block] = [report.block + 1, send(report)];
    return reports;
  };
  run(25_000);
  const late = [];
  // The players are asked in turn, and each latecomer takes one turn.
  while (heardOf("state-wanted").length === 0 && late.length < 4) {
    run(late.length === 0 ? 0 : 21_000);
    late.push(connect(true));
    late.at(-1).send({ ...hello, secret: `${late.length}`.repeat(32) });
    run(16);
  }
  expect(heardOf("state-wanted")).toHaveLength(1);
  // It reports a block in the moment that it closes, before any honest player can have.
  while (closedBlock() >= block) run(16);
  isCopying = false;
  while (closedBlock() < block) run(16);
  send({ type: "checks", block, checks: "0".repeat(8 * ticks) });
  send({ type: "state", block, packed: { bytes: 1, data: "forged" } });
  run(4000);
  expect(heardOf("mismatch")).toMatchObject([{ strayed: [2] }]);
  const after = connect(true);
  after.send({ ...hello, secret: "a".repeat(32) });
  for (const client of [late.at(-1), after]) expect(client.heardOf("start")[0].state.packed.data).not.toBe("forged");
});

test("no message harms the others", async () => {
  const kinds = fc.constantFrom("actions", "ping", "state", "evidence", "leave", "hello");
  const fields = fc.dictionary(
    fc.constantFrom("number", "tick", "actions", "block", "packed", "terms"),
    fc.oneof(fc.jsonValue(), fc.constant(1)),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(kinds, fields), { maxLength: 4 }), fc.array(fc.jsonValue()), (messages, actions) => {
      const { send, expectNoHarm } = withStranger();
      send({ type: "actions", number: 1, tick: 0, actions });
      for (const [type, rest] of messages) send({ ...rest, type });
      expect(expectNoHarm()).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a relay keeps nothing of a room that everyone has left", () => {
  const { relay, send, run, lines } = withStranger({ limits: { returnSeconds: 3 } });
  send({ type: "leave" });
  lines[0].match.leave();
  lines[1].drop(1e9);
  run(2000);
  expect([relay.rooms, relay.connections]).toEqual([1, 0]);
  run(2500);
  expect(relay.rooms).toBe(0);
});

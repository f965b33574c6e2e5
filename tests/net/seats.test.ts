import { expect, test } from "bun:test";
import { replayUntrusted } from "ticktape/replay";
import { createTestNetwork } from "ticktape/testing";
import tag, { tagWith } from "../support/tag.ts";
import { refusalOf, room, runnerOf } from "./room.ts";

const comings = (match) =>
  match.confirmed
    .events(({ type }) => type === "left" || type === "came")
    .map(({ type, payload }) => `${payload.seat} ${type}`);
const chatter = (match) => () => match.act({ type: "intent", name: "say", payload: { text: "so much to say" } });

test.each([
  [tagWith(undefined, { id: "chess" }), {}, 'game is "tag", and this client\'s is "chess"'],
  [tagWith(undefined, { version: 2 }), {}, "version is 1, and this client's is 2"],
  [tagWith(undefined, { tickRate: 30 }), {}, "tickRate is 60, and this client's is 30"],
  [tag, { build: "abc" }, 'build is none, and this client\'s is "abc"'],
  [tag, { config: { ticks: 9 } }, "config.ticks is 0, and this client's is 9"],
  [tag, { seed: 2 }, "seed is 1, and this client's is 2"],
  [tag, { players: 3 }, "players is 2, and this client's is 3"],
  [tag, { spectator: true, build: "abc" }, 'build is none, and this client\'s is "abc"'],
])("a client that would play another game is refused with the reason (%#)", (game, options, reason) => {
  const network = createTestNetwork();
  const first = network.join(tag, { seed: 1 });
  expect(refusalOf(network, game, options)).toBe(`relay-refused: the relay refused this client: the room's ${reason}`);
  network.join(tag);
  network.run(100);
  expect(first.match.sim.seed).toBe(1);
});

test("a room waits until it is full, says who is there, and gives all its clients one seed", () => {
  const network = createTestNetwork({ delayMs: 20 });
  const told = [];
  const watcher = network.join(tag, { spectator: true });
  const a = network.join(tag, { players: 3, onWaiting: (seats) => told.push(seats.filter(Boolean).length) });
  const b = network.join(tag);
  network.run(60_000);
  expect(() => a.match).toThrow("has not joined yet");
  const c = network.join(tag);
  network.run(500);
  expect(told).toEqual([1, 2, 3]);
  expect([a, b, c, watcher].map(({ match }) => [match.player, match.sim.seed])).toEqual(
    [0, 1, 2, null].map((player) => [player, a.match.sim.seed]),
  );
  expect(refusalOf(network, tag, {})).toContain("all 3 seats of the room are taken");
});

test("sixteen play in one room, and rooms know nothing of each other", () => {
  const { network, matches } = room(Array(16).fill({ config: { players: 16 } }));
  const other = network.join(tag, { room: "other", players: 1, seed: 1, config: { players: 16 } });
  for (const match of matches) match.act({ type: "press", name: "jump" });
  network.settle();
  expect(new Set(matches.map(({ confirmed }) => confirmed.hash())).size).toBe(1);
  expect([matches[0], other.match].map(({ confirmed }) => confirmed.events("jump").length)).toEqual([16, 0]);
  expect(() => network.join(tag, { players: 17 })).toThrow("players must be an integer from 1 to 16");
});

test("a dropped player's controls are released, and its axes are given again on its return", () => {
  const { network, clients, matches } = room();
  const [a, b] = matches;
  b.act({ type: "axis", name: "move", value: 1 });
  b.act({ type: "press", name: "jump" });
  network.run(500);
  clients[1].drop(4000);
  network.run(1000);
  expect([b.status, a.seats]).toEqual(["reconnecting", [true, false]]);
  expect(a.confirmed.snapshot().held).toEqual([{ type: "press", name: "away", player: 1 }]);
  expect(refusalOf(network, tag, {})).toContain("all 2 seats of the room are taken");
  network.settle();
  expect(a.confirmed.snapshot().held.map(({ name }) => name)).toEqual(["move"]);
  expect([b.status, comings(a), comings(b)]).toEqual(["playing", ["1 left", "1 came"], ["1 left", "1 came"]]);
});

test("a line that goes quiet without closing is given up and made again", () => {
  const { network, clients, matches } = room();
  clients[1].stall(20_000);
  network.run(17_000);
  expect([matches[1].status, comings(matches[0])]).toEqual(["reconnecting", ["1 left"]]);
  network.settle();
  expect(matches[1].confirmed.hash()).toBe(matches[0].confirmed.hash());
});

test("a player who is gone for long gets every frame, and can prove the match", () => {
  const { network, clients, matches } = room();
  const [a, b] = matches;
  clients[1].drop(40_000);
  b.act({ type: "intent", name: "say", payload: { word: 7 } });
  network.run(42_000, chatter(a));
  network.settle();
  expect(b.confirmed.hash()).toBe(a.confirmed.hash());
  expect(replayUntrusted(tag, b.replay(), { seed: 1, maxTicks: 9000 }).value.hash()).toBe(a.confirmed.hash());
  expect(a.confirmed.events(({ type, payload }) => type === "said" && payload.seat === 1)).toMatchObject([
    { payload: { word: 7 } },
  ]);
});

test("a latecomer waits for a state that is slow to come", () => {
  const { network, matches } = room();
  network.run(25_000);
  const late = network.join(tag, { spectator: true });
  network.run(180);
  late.stall(9000);
  network.run(9500);
  expect([late.match.status, late.match.replay().start.tick < matches[0].confirmedTick - 500]).toEqual([
    "playing",
    true,
  ]);
});

test("the secret takes a new client to its seat, as after a reload, and the old one is told", () => {
  const { network, matches } = room();
  const [a, b] = matches;
  b.act({ type: "press", name: "jump" });
  network.run(500);
  const reloaded = network.join(tag, { secret: b.secret });
  network.run(500);
  reloaded.match.act({ type: "press", name: "jump" });
  network.settle();
  expect([reloaded.match.player, runnerOf(a.confirmed, 1).jumps]).toEqual([1, 2]);
  expect(b.error.message).toContain("another client has come with this seat's secret");
  expect(refusalOf(network, tag, { secret: "0".repeat(32) })).toContain("there is no seat to return to");
});

test("a secret of null, as an empty sessionStorage gives, takes a new seat", () => {
  const { matches } = room([{ secret: null }, { secret: null }]);
  expect(matches.map(({ player }) => player)).toEqual([0, 1]);
  expect(matches[0].secret).not.toBe(matches[1].secret);
});

test("a seat that is left or empty can be taken, and joining and leaving are in the replay", () => {
  const config = { players: 3 };
  const { network, matches } = room(Array(2).fill({ players: 3, startWith: 2, config }));
  matches[1].leave();
  const late = [network.join(tag, { config }), network.join(tag, { config })];
  network.settle();
  expect(late.map(({ match }) => match.player)).toEqual([1, 2]);
  expect(matches[0].replay().actions.map(({ type, name, player }) => `${type} ${name} ${player}`)).toEqual([
    "press away 2",
    "press away 1",
    "release away 1",
    "release away 2",
  ]);
  expect([matches[1].status, matches[1].error]).toEqual(["ended", null]);
});

test("a dropped player's seat goes to another only after its time", () => {
  const { network, clients, matches } = room(undefined, { limits: { returnSeconds: 5 } });
  clients[1].drop(10_000);
  network.run(7000);
  const other = network.join(tag);
  network.run(6000);
  expect(other.match.player).toBe(1);
  expect(matches[1].error.message).toContain("the secret holds no seat");
});

test("a client gives up on a relay that stays out of reach", () => {
  const { network, clients, matches } = room();
  clients[0].drop(1e9);
  network.run(125_000);
  expect([matches[0].status, matches[0].error.code]).toEqual(["ended", "connection-lost"]);
});

test("a latecomer is told so if nobody can give it a state", () => {
  const { network, clients, matches } = room([{}], { limits: { historyBytes: 100 } });
  network.run(40_000, chatter(matches[0]));
  clients[0].drop(1e9);
  network.run(1000);
  const late = network.join(tag, { spectator: true });
  network.run(500);
  expect(() => late.match).toThrow("no player is there to give the state");
});

test("a room's name is free for a new match as soon as the run has ended", () => {
  const config = { ticks: 90 };
  const { network, matches } = room([{ config }, { config }]);
  network.run(1100);
  const next = [1, 2].map(() => network.join(tag, { seed: 5 }));
  network.run(1500);
  expect(matches.map(({ status, error, confirmedTick }) => [status, error, confirmedTick])).toEqual(
    Array(2).fill(["ended", null, 90]),
  );
  expect(next.map(({ match }) => [match.status, match.sim.seed])).toEqual(Array(2).fill(["playing", 5]));
});

test("players who leave at the ending and join again at once get a new match", () => {
  const config = { ticks: 100 };
  const { network, matches } = room([{ config }, { config }]);
  network.runUntil(() => matches[0].confirmed.outcome !== null);
  const next = matches.map((match) => {
    match.leave();
    const client = network.join(tag, { config });
    network.run(150);
    return client;
  });
  network.run(300);
  for (const { match } of next) expect(match.confirmedTick).toBeLessThan(30);
});

test("rooms, spectators and idle time have their limits", () => {
  const { network, matches } = room(undefined, { limits: { rooms: 1, spectators: 0, idleRoomSeconds: 10 } });
  expect(refusalOf(network, tag, { room: "more" })).toContain("the relay is at its limit of 1 rooms");
  expect(refusalOf(network, tag, { spectator: true })).toContain("its limit of 0 spectators");
  network.run(9000);
  expect(matches[0].error.message).toContain("nobody has joined the room or acted in it for 10 s");
  expect(refusalOf(network, tag, { room: "more", players: 1 })).toBe("it was let in");
});

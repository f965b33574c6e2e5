import { expect, test } from "bun:test";
import { external } from "ticktape";
import { verifyReplay } from "ticktape/replay";
import { ClientRun } from "../../src/net/relay/client-run.ts";
import { States } from "../../src/net/relay/states.ts";
import tag, { Score, tagWith } from "../support/tag.ts";
import { room } from "./room.ts";

/** Old code, which counts a tag of its own at each of these ticks. */
const slipsAt = (ticks, more) =>
  tagWith(function slip({ world, time }) {
    if (ticks.includes(time.tick)) world.resource(Score).tags++;
  }, more);
const good = slipsAt([]);
const roomOf = (games, options = {}) => room(games.map((game) => ({ game, ...options })));
const hashesOf = (matches) => new Set(matches.map(({ confirmed }) => confirmed.hash()));

test.each([0, 1, 2])("player %d strays alone, is named, and plays on from the majority's state", (stray) => {
  const old = slipsAt([100]);
  const { network, matches } = roomOf([good, good, good].with(stray, old), { config: { players: 3 } });
  network.run(3000);
  matches[stray].act({ type: "press", name: "jump" });
  network.settle();
  for (const { desync, status } of matches) {
    expect([desync.strayed, desync.players[1], status]).toEqual([[stray], stray, "playing"]);
    expect(desync).toMatchObject({ tick: 100, system: "slip", differences: [{ expected: 0, actual: 1 }] });
  }
  expect(hashesOf(matches).size).toBe(1);
  expect(matches[0].confirmed.events("jump")).toHaveLength(1);
  expect(matches[stray].agreedTick).toBeGreaterThan(matches[stray].confirmedTick - 90);
  // Its own run is the evidence.
  expect(verifyReplay(old, matches[stray].replay({ ofDesync: true })).status).toBe("passed");
  expect(verifyReplay(good, matches[stray].replay({ ofDesync: true })).tick).toBe(100);
  expect(verifyReplay(good, matches[stray].replay()).status).toBe("passed");
});

test("two who stray in different ways are both named, and a later desync is too", () => {
  const { network, matches } = roomOf([good, slipsAt([100]), good, slipsAt([101, 900]), good]);
  network.run(3000);
  expect(matches[0].desync).toMatchObject({ tick: 100, players: [0, 1], strayed: [1, 3] });
  network.run(12_000);
  network.settle();
  for (const { desync } of matches) expect(desync).toMatchObject({ tick: 900, system: "slip", strayed: [3] });
  expect(hashesOf(matches).size).toBe(1);
});

test("one that keeps straying is let go, and the others keep the first report", () => {
  const always = slipsAt(Array.from({ length: 2000 }, (_, tick) => 100 + tick));
  const { network, matches } = roomOf([good, always, good]);
  network.run(15_000);
  expect(matches[1].error.message).toContain("its game keeps straying from the other players'");
  expect([matches[0].status, matches[0].desync.tick, matches[0].seats]).toEqual(["playing", 100, [true, false, true]]);
});

test("a stray whose game cannot be saved is let go, once it has been told the fields", () => {
  const more = { externals: [external("Box", { create: () => ({}), observe: () => 0 })] };
  const { network, matches } = roomOf([[], [100], []].map((ticks) => slipsAt(ticks, more)));
  network.run(3000);
  expect(matches[1].error.message).toContain("cannot be saved");
  expect(matches[1].desync).toMatchObject({ strayed: [1], differences: [{ path: "Score.tags" }] });
});

test("a stray whose run has ended alone plays on, and one that missed the ending is given it", () => {
  const endsAt = (tick) =>
    tagWith(function stop({ time, end }) {
      if (time.tick === tick) end({ result: "win" });
    });
  const { network, matches } = roomOf([endsAt(400), endsAt(200), endsAt(400), endsAt(400), endsAt(-1)]);
  network.runUntil(() => matches[0].confirmedTick > 300);
  expect([matches[1].status, matches[1].confirmed.outcome]).toEqual(["playing", null]);
  network.run(12_000);
  for (const { status, error, confirmed, agreedTick } of matches)
    expect([status, error, confirmed.outcome?.result, agreedTick]).toEqual(["ended", null, "win", 400]);
});

test("a tie is settled when a third player comes back", () => {
  const { network, clients, matches } = roomOf([slipsAt([300]), good, good]);
  clients[2].drop(9000);
  network.run(7000);
  expect(matches[0].desync).toMatchObject({ tick: 300, players: [0, 1], strayed: [], differences: [{ expected: 1 }] });
  network.run(8000);
  network.settle();
  for (const { desync } of matches)
    expect(desync).toMatchObject({
      tick: 300,
      players: [1, 0],
      strayed: [0],
      differences: [{ expected: 0, actual: 1 }],
    });
  expect(hashesOf(matches).size).toBe(1);
});

test("a player who was alone for a while is outvoted, and the state that it gave is forgotten", () => {
  const { network, clients, matches } = roomOf([slipsAt([300]), good, good]);
  for (const client of clients.slice(1)) client.drop(50_000);
  network.run(60_000, () => matches[0].act({ type: "intent", name: "say", payload: { text: "so much to say" } }));
  const late = network.join(good, { spectator: true });
  network.settle();
  expect(matches[0].desync).toMatchObject({ tick: 300, strayed: [0] });
  expect(hashesOf([...matches, late.match]).size).toBe(1);
  expect(late.match.confirmed.world.resource(Score).tags).toBe(0);
});

test.each([
  [299, true],
  [300, false],
])("a state of tick %d from one who strayed at tick 300 is kept: %p", (tick, isKept) => {
  const giver = new ClientRun(0, "secret");
  const states = new States({ tick, giver });
  giver.stray(300, 0);
  states.distrust(giver);
  expect(states.kept !== undefined).toBe(isKept);
});

test("a latecomer does not take one side's word while the other is away, and settles the tie", () => {
  const { network, clients, matches } = roomOf([slipsAt([100]), good], { players: 3, startWith: 2 });
  network.run(3000);
  clients[1].drop(9000);
  network.run(1000);
  const late = network.join(good);
  network.run(3000);
  expect([late.match.confirmed.world.resource(Score).tags, matches[0].desync.strayed]).toEqual([0, [0]]);
});

test("after one of two strays and leaves, others join, hear all of it, and have later desyncs named", () => {
  const { network, matches } = roomOf([good, slipsAt([100])]);
  network.run(3000);
  matches[1].leave();
  network.run(25_000);
  const late = network.join(slipsAt([2400]));
  network.run(2000);
  expect(late.match.desync).toEqual(matches[0].desync);
  expect(late.match.desync).toMatchObject({ tick: 100, system: "slip", differences: [{ path: "Score.tags" }] });
  network.run(12_000);
  expect(matches[0].desync).toMatchObject({ tick: 2400, system: "slip" });
});

test("a reload ends a tie, with the state of the player who stayed", () => {
  const { network, matches } = roomOf([good, slipsAt([100])]);
  network.run(3000);
  const reloaded = network.join(slipsAt([100]), { secret: matches[1].secret });
  network.settle();
  expect(hashesOf([matches[0], reloaded.match]).size).toBe(1);
});

test("a spectator that strays takes on the players' state too", () => {
  const { network, matches } = roomOf([good, good]);
  const watcher = network.join(slipsAt([200]), { spectator: true });
  network.run(4000);
  network.settle();
  expect([watcher.match.desync.tick, matches[0].desync]).toEqual([200, null]);
  expect(hashesOf([...matches, watcher.match]).size).toBe(1);
});

test("a player that sends no checks is let go with that reason", () => {
  const { network, matches } = room();
  matches[1].play.run.reports.take = () => [];
  const { agreedTick } = matches[0];
  network.run(4000);
  expect(matches[0].agreedTick).toBeLessThan(agreedTick + 60);
  network.run(3000);
  expect(matches[1].error.message).toContain("it has sent no checks of its game for 5 s");
  const late = network.join(tag);
  network.settle();
  expect(hashesOf([matches[0], late.match]).size).toBe(1);
});

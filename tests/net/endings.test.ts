import { expect, test } from "bun:test";
import { tagWith } from "../support/tag.ts";
import { room } from "./room.ts";

const endsIn = (result, tick = 300) =>
  tagWith(function finish({ time, end }) {
    if (time.tick === tick) end({ result });
  });
const talk = (match) => () => match.act({ type: "intent", name: "say", payload: { text: "so much to say" } });

test.each([4000, 100_000])("an ending is compared with that of a player who is away for %d ms", (awayMs) => {
  const { network, clients, matches } = room([{ game: endsIn("win") }, { game: endsIn("loss") }]);
  network.run(2000);
  clients[1].drop(awayMs);
  network.run(3500);
  expect([matches[0].status, matches[0].desync]).toEqual(["ended", null]);
  expect(matches[0].agreedTick).toBeLessThan(300);
  network.run(awayMs + 2000);
  for (const { status, desync, agreedTick } of matches) {
    expect([status, desync.tick, desync.system]).toEqual(["ended", 300, "finish"]);
    expect(agreedTick).toBeLessThan(300);
  }
});

test("an ending is agreed once the last player has confirmed it, and never if that one stays away", () => {
  for (const [awayMs, isAgreed] of [
    [9000, true],
    [1e9, false],
  ]) {
    const { network, clients, matches } = room([{ game: endsIn("win") }, { game: endsIn("win") }]);
    clients[1].drop(awayMs);
    network.run(130_000);
    expect([matches[0].agreedTick === 300, matches[0].error]).toEqual([isAgreed, null]);
  }
});

test("one who leaves right after another ending is still compared", () => {
  const { network, clients, matches } = room([{ game: endsIn("win") }, { game: endsIn("loss") }]);
  network.runUntil(() => matches[0].confirmedTick > 280);
  clients[0].stall(2000);
  network.runUntil(() => matches[1].confirmed.outcome !== null);
  matches[1].leave();
  network.run(14_000);
  expect([matches[0].status, matches[0].desync.tick]).toEqual(["ended", 300]);
});

test.each([true, false])(
  "a player who was away at the ending sees it after a reload (the other has left: %p)",
  (hasLeft) => {
    const game = endsIn("win", 3000);
    const { network, clients, matches } = room([{ game }, { game }]);
    network.run(45_000, talk(matches[0]));
    clients[1].drop(1e9);
    network.run(20_000);
    if (hasLeft) matches[0].leave();
    network.run(20_000);
    const back = network.join(game, { secret: matches[1].secret });
    network.run(3000);
    expect([back.match.status, back.match.error, back.match.agreedTick]).toEqual(["ended", null, 3000]);
    expect(back.match.confirmed.hash()).toBe(matches[0].confirmed.hash());
  },
);

test.each([
  ["both reload at once", [0, 0]],
  ["one reloads while the other is away", [10_000, 30_000]],
])("a long match goes on if %s", (_, delays) => {
  const { network, clients, matches } = room();
  network.run(90_000, talk(matches[0]));
  const said = matches[0].confirmed.snapshot();
  for (const client of clients) client.drop(1e9);
  const back = matches.map(({ secret }, seat) => {
    network.run(delays[seat]);
    const client = network.join(matches[0].sim.game, { secret });
    if (delays[seat] > 0) network.runUntil(() => client.hasJoined, 1000);
    return client;
  });
  network.runUntil(() => back.every(({ hasJoined }) => hasJoined), 2000);
  network.run(3000);
  const [a, b] = back.map(({ match }) => match);
  expect([a.player, b.player, a.desync]).toEqual([0, 1, null]);
  expect(a.agreedTick).toBeGreaterThan(a.confirmedTick - 90);
  expect(a.replay().start.tick).toBeWithin(said.tick - 30 * 60, said.tick);
});

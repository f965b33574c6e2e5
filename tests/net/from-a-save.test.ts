import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { encodeSave, verifyReplay } from "ticktape/replay";
import { createTestNetwork } from "ticktape/testing";
import tag from "../support/tag.ts";
import { refusalOf, room, runnerOf } from "./room.ts";

const config = { ticks: 9000 };

function savedMatch() {
  const { network, matches } = room([{ config }, { config }]);
  matches[1].act({ type: "press", name: "jump" });
  matches[1].act({ type: "axis", name: "move", value: 1 });
  network.run(2030);
  return { save: encodeSave(matches[0].confirmed), saved: matches[0].confirmed.snapshot() };
}

test.each([0, 1])("friends go on from a save that client %d brings, each in the seat that it asks for", (holder) => {
  const { save, saved } = savedMatch();
  const network = createTestNetwork({ delayMs: 30 });
  const clients = [1, 0].map((seat, index) => {
    network.run(500);
    return network.join(tag, { seat, ...(index === holder && { save }) });
  });
  network.run(2000);
  const late = network.join(tag, { spectator: true });
  clients[0].match.act({ type: "press", name: "jump" });
  network.settle();
  const matches = [...clients, late].map(({ match }) => match);
  expect(matches.map(({ player }) => player)).toEqual([1, 0, null]);
  for (const { confirmed, desync } of matches)
    expect([confirmed.hash(), confirmed.config.ticks, desync]).toEqual([matches[0].confirmed.hash(), 9000, null]);
  // The controls of the other day are let go.
  expect(runnerOf(matches[0].confirmed, 1)).toMatchObject({ x: saved.entities[1].components.Runner.x, jumps: 2 });
  expect(matches[0].agreedTick).toBeGreaterThan(saved.tick);
  expect([matches[0].replay().start.tick, verifyReplay(tag, matches[0].replay()).status]).toEqual([
    saved.tick,
    "passed",
  ]);
});

test("a save of tick 0 reaches a latecomer too, and a reload needs no save", () => {
  const save = encodeSave(createSim(tag, { seed: 9, config }));
  const network = createTestNetwork();
  const first = network.join(tag, { save, startWith: 1 });
  network.run(1000);
  const [late, reloaded] = [network.join(tag), network.join(tag, { secret: first.match.secret, save })];
  network.settle();
  expect([late.match.confirmed.config.ticks, late.match.desync]).toEqual([9000, null]);
  expect(reloaded.match.confirmed.hash()).toBe(late.match.confirmed.hash());
});

test("another save, a taken seat and a save for a match that has begun are refused", () => {
  const [one, other] = [1, 2].map((ticks) => {
    const sim = createSim(tag, { seed: 1 });
    sim.step(ticks);
    return encodeSave(sim);
  });
  const network = createTestNetwork();
  network.join(tag, { save: one, seat: 1 });
  expect(refusalOf(network, tag, { save: other })).toContain('the room\'s save is {"check":');
  expect(refusalOf(network, tag, { seat: 1 })).toContain("seat 1 of the room is taken");
  expect(refusalOf(network, tag, { seat: 2 })).toContain("there is no seat 2");
  network.join(tag, { room: "begun", startWith: 1, seed: 1 });
  expect(refusalOf(network, tag, { room: "begun", save: one })).toContain("the room's save is none");
  expect(() => network.join(tag, { save: one, seed: 3 })).toThrow("a save has its own seed");
  expect(() => network.join(tag, { save: "{" })).toThrow("JSON");
});

test("a spectator who opens a room is told that it waits, and does not set its terms", () => {
  const network = createTestNetwork();
  const told = [];
  const odd = network.join(tag, { spectator: true, config: { ticks: 5 }, onWaiting: (seats) => told.push(seats) });
  network.run(500);
  expect(told).toEqual([[]]);
  const players = [network.join(tag), network.join(tag)];
  network.run(500);
  expect(players.map(({ match }) => match.status)).toEqual(["playing", "playing"]);
  expect(() => odd.match).toThrow("the room's config.ticks is 0, and this client's is 5");
});

import { expect, test } from "bun:test";
import { createTestWorld } from "ticktape/testing";
import { STARTING_DECK } from "../../examples/deck/cards.ts";
import deck from "../../examples/deck/game.ts";
import { Piles, Trail, Traveller } from "../../examples/deck/state.ts";

// Twelve miles an act, a beacon of eight, a ship after day 15, and hazards as printed.
function arrange(traveller = {}, piles = {}, config = {}, sparePile = "draw") {
  const world = createTestWorld(deck, { seed: 1, level: "frozen-lake", config });
  world.setResource(Traveller, traveller);
  const laid = { hand: "", draw: "", played: "", discard: "", offer: "", tonight: "c", ...piles };
  // The cards that a test does not name go under one pile, so that the deck is as large as play would have left it.
  const owned = STARTING_DECK.length + (traveller.act ?? 0) + (laid.offer ? 0 : 1);
  laid[sparePile] += "t".repeat(owned - (laid.hand + laid.draw + laid.played + laid.discard).length);
  world.setResource(Piles, laid);
  return world;
}

function play(world, ...moves) {
  for (const move of moves) {
    if (move === "sleep") world.dispatch("sleep");
    else world.dispatch("choose", { slot: move });
    world.step();
  }
}

const stateOf = (world) => [Trail, Traveller, Piles].map((resource) => world.resource(resource));

test("a card costs its energy, has its effects and leaves the hand", () => {
  using world = arrange({}, { hand: "tmfk" });
  play(world, 1);
  expect(world.resource(Traveller)).toMatchObject({ energy: 1, miles: 5, food: 9 });
  expect(world.resource(Piles)).toMatchObject({ hand: "tfk", played: "m" });
});

test("guard turns wounds away for one night, and dawn brings energy and a new hand", () => {
  using world = arrange({}, { hand: "bttt", draw: "fkpm", tonight: "p" });
  play(world, 0, "sleep");
  expect(world.resource(Traveller)).toMatchObject({ health: 11, warmth: 9, food: 6, guard: 0, energy: 3, day: 2 });
  expect(world.resource(Piles).hand).toBe("fkpm");
});

test("a card that draws cannot draw itself", () => {
  using world = arrange({}, { hand: "M", draw: "", discard: "k" }, {}, "played");
  play(world, 0);
  expect(world.resource(Piles)).toMatchObject({ hand: "k", played: expect.stringMatching(/^t+M$/), discard: "" });
});

test.each([
  ["an empty slot", {}, { hand: "tt" }, 2],
  ["a card that costs too much", { energy: 1 }, { hand: "m" }, 0],
  ["sleeping on an offer", {}, { offer: "BCD" }, "sleep"],
  ["a reward that is not on offer", {}, { offer: "BCD" }, 3],
])("%s changes nothing", (_, traveller, piles, move) => {
  using world = arrange(traveller, piles);
  const before = stateOf(world);
  play(world, move);
  expect(stateOf(world)).toEqual(before);
});

test("the end of an act is a camp, with a reward, the cohort's recovery and harsher nights", () => {
  using world = arrange({ miles: 11, health: 5 }, { hand: "m", draw: "tttt", hazards: "rw" }, { recovery: 3 });
  play(world, 0);
  expect(world.resource(Traveller)).toMatchObject({ act: 1, miles: 12, health: 8 });
  const { offer } = world.resource(Piles);
  expect(new Set(offer).size).toBe(3);
  play(world, 2, "sleep");
  const { discard, tonight, hazards } = world.resource(Piles);
  expect(discard).toContain(offer[2]);
  expect([...(tonight + hazards)].sort().join("")).toBe("cfgsv");
});

test.each([
  ["wounds", "forest", { health: 3 }, "w"],
  ["cold", "ridge", { warmth: 4, act: 1, miles: 12 }, "g"],
  ["hunger", "glacier", { food: 1, act: 2, miles: 24 }, "c"],
  ["missed the ship", "shore", { day: 15, act: 2, miles: 36, signal: 7 }, "c"],
])("a loss by %s names its phase", (cause, phase, traveller, tonight) => {
  using world = arrange(traveller, { tonight });
  play(world, "sleep");
  expect(world.outcome).toEqual({ result: "loss", cause, phase });
});

test("warmth feeds the beacon only on the shore, and the escape takes one more night", () => {
  using world = arrange({ act: 2, miles: 35, energy: 5 }, { hand: "ktkB" });
  play(world, 0, 0);
  expect(world.resource(Traveller)).toMatchObject({ miles: 36, signal: 0 });
  play(world, 0, 0);
  expect(world.resource(Traveller).signal).toBe(8);
  expect(world.outcome).toBeNull();
  play(world, "sleep");
  expect(world.outcome).toEqual({ result: "win" });
});

test("a lit beacon does not save a traveller who dies in the night", () => {
  using world = arrange({ act: 2, miles: 36, signal: 8, health: 5 }, { tonight: "p" });
  play(world, "sleep");
  expect(world.outcome).toEqual({ result: "loss", cause: "wounds", phase: "shore" });
});

import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { honest, playOut, random } from "ticktape/bots";
import arena from "../../examples/arena/game.ts";

const resultsOf = (policy) => [0, 1, 2, 3].map((seed) => playOut(createSim(arena, { seed }), policy).result);

test("honest wins the campaign on the seeds where random loses it", () => {
  expect(resultsOf(honest({ samples: 1 }))).toEqual(["win", "win", "win", "win"]);
  expect(resultsOf(random())).toEqual(["loss", "loss", "loss", "loss"]);
});

test("it plays both seats, and buys upgrades", () => {
  const sim = createSim(arena, { seed: 1, config: { players: 2 } });
  playOut(sim, honest({ samples: 1 }), { maxDecisions: 200 });
  expect(new Set(sim.events("pickup").map(({ payload }) => payload.seat))).toEqual(new Set([0, 1]));
  expect(sim.events("bought").length).toBeGreaterThan(0);
});

import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { record, verifyReplay } from "ticktape/replay";
import { repairReplay } from "../../src/bots/policies/repair.ts";
import { State, smallGame } from "./small-games.ts";

const SETTINGS = { samples: 2, depth: 1, risk: 0, patience: 20, budget: 2000, agentSeed: 0, maxDecisions: 200 };

function setSecret({ world }, secret) {
  world.resource(State).secret = secret;
}

/** Move 1 walks to the goal. At `gate` the walker must have picked up a tool, with move 0, before `shopCloses`. */
const road = ({ goal = 40, gate = -1, shopCloses = 0 }) =>
  smallGame({
    apply(state, n, { end }) {
      state.x += n;
      if (n === 0 && state.x <= shopCloses) state.tools = 1;
      if (state.x === gate && state.tools === 0) end({ result: "loss" });
      if (state.x >= goal) end({ result: "win" });
    },
    evaluate: ({ x, tools }) => ({ progress: x / goal, capacity: tools }),
    debug: { poses: { setSecret } },
  });

function walk({ from = 0, posesAt = [] } = {}) {
  const sim = createSim(road({}), { seed: 1 });
  let recorder = null;
  while (!sim.outcome) {
    if (sim.tick === from) recorder = record(sim);
    if (posesAt.includes(sim.tick)) sim.debug.setSecret(sim.tick + 1);
    sim.dispatch("move", { n: 1 });
    sim.step();
  }
  return recorder.finish();
}

function repaired(game, old) {
  const repair = repairReplay(game, old, SETTINGS);
  expect(verifyReplay(game, repair.replay)).toMatchObject({ status: "passed", outcome: { result: "win" } });
  const kept = ({ actions }) => actions.filter(({ tick }) => tick < (old.start?.tick ?? 0) + repair.keptTicks);
  expect(kept(repair.replay)).toEqual(kept(old));
  return repair;
}

test("input that runs out is kept whole", () => {
  expect(repaired(road({ goal: 50 }), walk())).toMatchObject({ keptTicks: 40, policy: "honest" });
});

test.each([0, 9, 20, 28])("it backs off to the last tick from which a win is left, %d", (shopCloses) => {
  expect(repaired(road({ gate: 30, shopCloses }), walk()).keptTicks).toBe(shopCloses);
});

test("it keeps the start state and the poses up to the cut, and counts the rest", () => {
  const old = walk({ from: 5, posesAt: [5, 12, 25] });
  const { replay, ...repair } = repaired(road({ gate: 30, shopCloses: 12 }), old);
  expect(repair).toMatchObject({ keptTicks: 7, droppedPoses: 1 });
  expect(replay.start).toEqual(old.start);
  expect(replay.actions.filter(({ type }) => type === "pose").map(({ tick }) => tick)).toEqual([5, 12]);
});

test("the clairvoyant finishes where honest cannot, from the poses at the cut", () => {
  const game = smallGame({
    moves: Array.from({ length: 500 }, (_, n) => n + 2),
    apply: (_state, n, { rng, end }) => end({ result: n === rng.int(2, 501) ? "win" : "loss" }),
    debug: { poses: { setSecret } },
  });
  const { replay, ...repair } = repaired(game, walk({ posesAt: [0] }));
  expect(repair).toMatchObject({ keptTicks: 0, policy: "clairvoyant" });
  expect(replay).toMatchObject({ start: null, actions: [{ type: "pose" }, { type: "intent" }] });
});

test("it gives up where there is no win", () => {
  expect(repairReplay(road({ gate: 30, shopCloses: -1 }), walk(), SETTINGS)).toBeUndefined();
});

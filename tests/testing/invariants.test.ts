import { expect, test } from "bun:test";
import { defineGame } from "ticktape";
import { createTestWorld } from "ticktape/testing";

const game = defineGame({ id: "g", stages: {}, invariants: { "is young": ({ time }) => time.tick < 3 } });

test("a scenario fails at the tick that breaks an invariant", () => {
  const message = 'the invariant "is young" was broken at tick 3';
  expect(() => createTestWorld(game, { seed: 1 }).step(9)).toThrow(message);
  expect(() => createTestWorld(game, { seed: 1 }).stepUntil("never")).toThrow(message);
});

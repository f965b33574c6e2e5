import { expect, test } from "bun:test";
import { defineGame, field, resource } from "ticktape";
import { createTestWorld } from "ticktape/testing";

const game = defineGame({ id: "g", stages: {}, invariants: { "is young": ({ time }) => time.tick < 3 } });

test("a scenario fails at the tick that breaks an invariant", () => {
  const message = 'the invariant "is young" was broken at tick 3';
  expect(() => createTestWorld(game, { seed: 1 }).step(9)).toThrow(message);
  expect(() => createTestWorld(game, { seed: 1 }).stepUntil("never")).toThrow(message);
});

test.each([
  ["a number", field.f64, Number.NaN, "Wind.speed"],
  ["a list", field.list(field.f64), [1, Number.NaN], "Wind.speed[1]"],
  ["a json value", field.json({ gusts: [1] }), { gusts: [Number.NaN] }, "Wind.speed.gusts[0]"],
])("a scenario fails at the tick that leaves a NaN in %s", (_, speed, spoiled, path) => {
  const Wind = resource("Wind", { speed });
  function blow({ world, time }) {
    if (time.tick === 4) world.resource(Wind).speed = spoiled;
  }
  const windy = defineGame({ id: "windy", resources: [Wind], stages: { update: [blow] } });
  const message = `NaN was written at tick 4: resource  ${path}`;
  expect(() => createTestWorld(windy, { seed: 1 }).step(9)).toThrow(message);
  expect(() => createTestWorld(windy, { seed: 1 }).stepUntil("never")).toThrow(message);
});

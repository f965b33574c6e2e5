import { expect, spyOn, test } from "bun:test";
import { component, createSim, defineGame, field, resource, restoreSim } from "ticktape";

const Body = component("Body", { x: field.f64, y: field.f64 });
const Link = component("Link", { to: field.entity });
const game = defineGame({
  id: "poses",
  components: [Body, Link],
  resources: [resource("Gold", { n: field.i32 })],
  setup: ({ world }) => world.setName(world.spawn(Body({ x: 1, y: 2 })), "hero"),
  stages: {},
});

test.each([
  ["$scene", [{ entities: [{}, { name: "hero" }] }], "already named"],
  ["$scene", [{ entities: [{}], resources: { Gold: { n: 0.5 } } }], "Gold.n"],
  ["$scene", [{ entities: [{}, { components: { Link: { to: "nobody" } } }] }], "nobody"],
  ["$set", ["hero", { Body: { x: 9 }, Link: { to: "nobody" } }], "nobody"],
  ["$set", ["hero", { Link: {}, Body: { x: 9, z: 1 } }], 'unknown field "z"'],
  ["$remove", ["hero", ["Body"]], "the component to remove must be"],
  ["$timeScale", [-1, "game"], "a time scale"],
])("a refused %s changes nothing: %j", (name, args, message) => {
  const sim = createSim(game, { seed: 1 });
  const before = sim.snapshot();
  expect(() => sim.pose(name, args)).toThrow(message);
  expect(sim.snapshot()).toEqual(before);
});

test("a scene with more entities than the run has numbers left spawns none", () => {
  const sim = restoreSim(game, { ...createSim(game, { seed: 1 }).snapshot(), nextEntity: 0x7fffffff }).value;
  expect(() => sim.pose("$scene", [{ entities: [{}, {}] }])).toThrow("at most");
  sim.pose("$scene", [{ entities: [{}] }]);
  expect(sim.world.entities()).toEqual([1, 0x7fffffff]);
});

test("$set keeps the other fields and adds what is missing, without a copy of the state", () => {
  const sim = createSim(game, { seed: 1 });
  const capture = spyOn(sim.entities, "capture");
  sim.pose("$set", ["hero", { Body: { x: 9 }, Link: { to: "hero" } }]);
  expect(sim.snapshot().entities[0].components).toMatchObject({ Body: { x: 9, y: 2 }, Link: { to: 1 } });
  expect(capture).not.toHaveBeenCalled();
});

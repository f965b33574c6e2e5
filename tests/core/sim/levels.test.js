import { expect, test } from "bun:test";
import { action, component, createSim, defineGame, field, resource, restoreSim, scene } from "ticktape";
import { record, verifyReplay } from "ticktape/replay";
import { throughFile } from "../../replay/probe.ts";

const Door = component("Door", { to: field.entity, x: field.f64 });
const Gold = resource("Gold", { n: field.i32 });
const Keys = resource("Keys", { n: field.i32 });
const Open = action.intent("open", { door: field.entity });
const hall = {
  entities: [{ name: "a", components: { Door: { to: "b" } } }, { name: "b" }],
  resources: { Gold: { n: 5 }, Keys: { n: 2 } },
};
function enter({ input, changeLevel, time }) {
  if (input.intents(Open).length === 0) return;
  time.setScale(0);
  changeLevel("cave", { keep: [Gold] });
}
const gameWith = (more) =>
  defineGame({
    id: "levels",
    components: [Door],
    resources: [Gold, Keys],
    actions: [Open],
    setup: ({ world }) => void world.resource(Gold).n++,
    levels: {
      hall,
      cave: ({ world }) => world.setName(world.spawn(Door({ x: 7 })), "a"),
      lobby({ world, changeLevel }) {
        world.spawn();
        changeLevel("cave");
      },
      loop: ({ changeLevel }) => changeLevel("loop"),
    },
    stages: { update: [enter] },
    debug: {
      poses: { go: ({ changeLevel }, level) => changeLevel(level) },
      readings: { door: ({ world }) => world.get(world.named("a"), Door), grow: ({ world }) => world.spawn() },
    },
    diagnostics: { level: ({ level }) => level },
    ...more,
  });
const game = gameWith();
const start = (level) => createSim(game, { seed: 1, level });

test.each([
  [{ entities: [{ components: { Dor: {} } }] }, 'entities[0].components: unknown component "Dor"'],
  [{ entities: [{ components: { Door: { x: "1" } } }] }, "entities[0].components.Door.x"],
  [{ entities: [{ components: { Door: { to: "c" } } }] }, "entities[0].components.Door.to"],
  [{ entities: [{ name: "a" }, { name: "a" }] }, "entities[1].name"],
  [{ resources: { Gold: { n: 0.5 } } }, "resources.Gold.n"],
])("a bad scene is refused by file and path: %j", (data, path) => {
  expect(() => gameWith({ levels: { bad: scene("bad.json", data) } })).toThrow(`bad.json: ${path}`);
});

test("a name stands for its entity, in a scene and in an intent", () => {
  const [byName, byNumber] = [start(), start()];
  expect(byName.debug.door()).toEqual({ to: 2, x: 0 });
  byName.dispatch("open", { door: "b" });
  byNumber.dispatch("open", { door: 2 });
  expect(byName.snapshot()).toEqual(byNumber.snapshot());
  expect(() => byName.dispatch("open", { door: "c" })).toThrow('unknown entity name "c"; use one of: a, b');
});

test("a change of level keeps what it is told to, across saves, rewinds and replays", () => {
  const sim = start();
  const { debug, world } = sim;
  const [recorder, before] = [record(sim), sim.checkpoint()];
  sim.dispatch("open", { door: "a" });
  const loaded = restoreSim(game, JSON.parse(JSON.stringify(sim.snapshot()))).value;
  for (const run of [sim, loaded]) run.step(3);
  expect([world.resource(Gold).n, world.resource(Keys).n, world.entities(), sim.time.scale]).toEqual([5, 0, [3], 1]);
  expect([debug.door().x, world.named("b"), sim.diagnostics()]).toEqual([7, 0, { level: "cave" }]);
  expect(restoreSim(game, loaded.snapshot()).value.hash()).toBe(sim.hash());
  expect(verifyReplay(game, throughFile(recorder.finish())).status).toBe("passed");
  sim.rewind(before);
  expect([sim.level, world.named("a"), sim.hash()]).toEqual(["hall", 1, start().hash()]);
  expect(sim.debug).toBe(debug);
});

test("a run whose first level opens another replays", () => {
  const sim = start("lobby");
  expect([sim.level, verifyReplay(game, throughFile(record(sim).finish())).status]).toEqual(["cave", "passed"]);
});

test("an unknown or endless change of level is refused, and changes nothing", () => {
  const sim = start();
  expect(() => sim.debug.go("cellar")).toThrow('unknown level "cellar"');
  expect(() => sim.debug.go("loop")).toThrow("100 levels in a row");
  expect(sim.snapshot()).toEqual(start().snapshot());
});

test("readings give a copy and cannot write, and poses take only scalars", () => {
  const { debug } = start();
  debug.door().x = 9;
  expect(debug.door().x).toBe(0);
  expect(debug.grow).toThrow("spawn");
  expect(() => debug.go({})).toThrow("argument 1 of go");
});

test("a missing debug surface is null, and a malformed one is refused by name", () => {
  expect(createSim(gameWith({ debug: undefined }), { seed: 1 }).debug).toBeNull();
  expect(() => gameWith({ debug: { poses: { jump: 1 } } })).toThrow("debug.poses.jump");
  expect(() => gameWith({ debug: { pose: {} } })).toThrow('"pose"');
  expect(() => gameWith({ debug: { poses: { a() {} }, readings: { a() {} } } })).toThrow('named "a"');
});

test("level names that JavaScript would move in front of others are refused", () => {
  const startOf = (levels) => createSim(gameWith({ levels }), { seed: 1 }).level;
  expect(() => startOf({ intro: {}, 1: {} })).toThrow('moves "1" in front of "intro"');
  expect(() => startOf({ "09": {}, 10: {} })).toThrow('moves "10" in front of "09"');
  expect([startOf({ 1: {}, 2: {} }), startOf({ intro: {}, "01": {} })]).toEqual(["1", "intro"]);
});

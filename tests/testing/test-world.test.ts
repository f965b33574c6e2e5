import { expect, test } from "bun:test";
import { component, scene, without } from "ticktape";
import { createTestWorld, scenario } from "ticktape/testing";
import { useProjects } from "../support/project.ts";
import game, { Boom, Chest, Menu, Note, Open, open, Purse } from "./chest.ts";

const project = useProjects();
const start = (options = {}) => createTestWorld(game, { seed: 1, ...options });

test("writes show at once, and reads are plain copies", () => {
  const world = start();
  const safe = world.spawn("safe", Chest({ gold: 5, weight: -0 }));
  world.set("safe", Chest, { key: "box" });
  world.set("box", Note({ data: { $: "NaN", n: Number.NaN } }));
  world.setResource(Purse, { owner: "me" });
  world.get(safe, Chest).gold = 99;
  expect(world.query([Chest, without(Note)])).toStrictEqual([[{ gold: 5, weight: -0, key: 1 }, safe]]);
  expect(world.get("box", Note)).toEqual({ data: { $: "NaN", n: Number.NaN } });
  expect(world.resource(Purse)).toStrictEqual({ gold: 0, owner: "me" });
  world.remove("box", Note);
  world.despawn("safe");
  expect([world.get("box", Note), world.has("safe"), world.has("box", Chest)]).toEqual([undefined, false, true]);
});

test("a refused write names the mistake and changes nothing", () => {
  const world = start();
  const before = world.hash();
  expect(() => world.set("bx", Chest, {})).toThrow(/^the entity: unknown entity name "bx"; use one of: box/);
  expect(() => world.set("box", Chest, { gold: 1, glod: 2 })).toThrow('unknown field "glod"');
  expect(() => world.spawn("box", Chest())).toThrow("box");
  expect(() => world.spawn(Chest(), Chest())).toThrow("Chest twice");
  expect(() => world.spawn(Chest)).toThrow("called first");
  expect(() => world.spawn(component("Chest")())).toThrow("Chest");
  expect(() => world.despawn(9)).toThrow("there is no entity 9");
  expect(world.hash()).toBe(before);
});

test("an unknown option is an error", () => {
  expect(() => start({ sede: 1 })).toThrow('unknown key "sede"');
  expect(() => createTestWorld({ systems: [], component: [] })).toThrow('unknown key "component"');
  expect(() => createTestWorld(game)).toThrow("{ seed: 1 }");
  expect(() => start().stepUntil("x", { max: 1 })).toThrow('unknown key "max"');
});

test("a system can be tested without a game", () => {
  const world = createTestWorld({ components: [Chest], resources: [Purse], actions: [Open, Boom], systems: [open] });
  world.dispatch("open", { chest: world.spawn(Chest({ gold: 100 })) });
  world.step();
  expect(world.outcome).toEqual({ result: "win" });
});

test("systems replace the schedule of this world alone", () => {
  const worlds = [start({ systems: [] }), start()];
  for (const world of worlds) world.dispatch("open", { chest: "box" });
  for (const world of worlds) world.step();
  expect(worlds.map((world) => world.debug.gold())).toEqual([0, 10]);
});

test("each clock has its own scale", () => {
  const world = start();
  world.setTimeScale(0);
  world.setTimeScale(2, Menu);
  world.step(3);
  expect([world.tick, world.time.now, world.time.of(Menu).now]).toEqual([3, 0, 6]);
});

test("a scene is the same as data, with a name, or in a file from Windows", () => {
  const data = { entities: [{ name: "safe", components: { Chest: { key: "box" } } }] };
  const { path } = project({ "a.json": `\uFEFF${JSON.stringify(data, null, 2).replaceAll("\n", "\r\n")}` });
  for (const source of [data, scene("a.json", data), path("a.json")])
    expect(start({ scene: source }).get("safe", Chest)).toEqual({ gold: 0, weight: 0, key: 1 });
});

test("a bad scene is reported with its file and path", () => {
  const { path } = project({
    "field.json": '{"entities":[{"components":{"Chest":{"gold":0.5}}}]}',
    "taken.json": '{"entities":[{"name":"box"}]}',
    "cut.json": "{",
  });
  const load = (name) => () => start({ scene: path(name) });
  expect(load("field.json")).toThrow("field.json: entities[0].components.Chest.gold must be an integer");
  expect(load("taken.json")).toThrow(/taken\.json: .*"box"/);
  expect(load("cut.json")).toThrow("cut.json: the file is not JSON");
  expect(load("none.json")).toThrow("none.json: there is no such file");
});

test("stepUntil ignores earlier events, and says why it gave up", () => {
  const world = start();
  world.dispatch("open", { chest: "box" });
  expect(world.stepUntil("opened").tick).toBe(1);
  expect(world.stepUntil(() => true)).toBe(0);
  expect(() => world.stepUntil("opened", { maxTicks: 5 })).toThrow(/5 ticks.*maxTicks ran out.*tick 1 +opened/s);
  expect(() => world.stepUntil(async () => false)).toThrow("promise");
  world.debug.setGold(100);
  expect(() => world.stepUntil(({ tick }) => tick > 50)).toThrow(/1 tick for .*tick > 50, and the run ended in a win/);
});

test("a write after the end is refused in the test's own terms", () => {
  const world = createTestWorld({ systems: [({ end }) => end({ result: "win" })] });
  world.step();
  expect(() => world.spawn()).toThrow("cannot change the world: the run ended at tick 1");
  expect(() => world.setTimeScale(2)).toThrow("cannot change the world: the run ended at tick 1");
  expect(world.count()).toBe(0);
});

test("a crash shows the last events once", () => {
  const run = () =>
    scenario(game, { seed: 7 }, (world) => {
      world.dispatch("open", { chest: "box" });
      world.step();
      world.press("boom");
      world.step();
    });
  expect(run).toThrow(/"open" failed at tick 2: the fuse was lit\n\nseed 7.*\n {2}tick 1 +opened.*\n$/);
});

test("an async scenario keeps its world until it ends, and its own error", async () => {
  const error = new Error("wrong");
  let kept = null;
  const run = scenario(game, { seed: 1 }, async (world) => {
    kept = await Promise.resolve(world);
    world.step(2);
    throw error;
  });
  await expect(run).rejects.toBe(error);
  expect(error.message).toContain("at tick 2");
  expect(() => kept.tick).toThrow("disposed");
});

test("a disposed world refuses every use", () => {
  const world = start();
  const { debug } = world;
  world[Symbol.dispose]();
  world.dispose();
  for (const use of [() => world.step(), () => world.hash(), () => world.replay(), () => debug.gold()])
    expect(use).toThrow("disposed");
});

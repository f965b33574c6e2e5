import { expect, test } from "bun:test";
import { defineGame } from "ticktape";
import { decodeReplay, verifyReplay } from "ticktape/replay";
import { createTestWorld, testFixtures } from "ticktape/testing";
import coins from "../../examples/coins/game.ts";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";
import game, { Chest, Menu, Note, Purse } from "./chest.ts";

const project = useProjects();

function casesOf(games, folder) {
  const cases = [];
  testFixtures((_name, body) => cases.push(body), games, folder);
  return cases;
}

test("every kind of write reaches the saved replay", async () => {
  const scene = { entities: [{ name: "safe" }] };
  const world = createTestWorld(game, { seed: 3, level: "porch", config: { luck: -0 }, scene });
  world.set("safe", Chest, { gold: 7, weight: Number.NEGATIVE_INFINITY });
  world.dispatch("open", { chest: "safe" });
  world.spawn(Note({ data: { $a: [-0] } }));
  world.setTimeScale(0.5, Menu);
  world.step(40);
  expect(world.replay().length).toBe(40);
  world.remove("box", Chest);
  world.debug.setGold(3);
  world.step(2);
  world.despawn("safe");
  world.dispatch("open", { chest: "box" });
  const { path, read } = project();
  await world.saveReplay(path("new/a.replay.json"));
  const replay = decodeReplay(read("new/a.replay.json")).value;
  expect(replay.expected.finalHash).toBe(world.hash());
  expect(replay.actions.filter(({ type }) => type === "intent").map(({ tick }) => tick)).toEqual([0, 42]);
  expect(verifyReplay(game, replay).status).toBe("passed");
});

test("a crash is saved with the input that caused it", async () => {
  const world = createTestWorld(game, { seed: 1 });
  world.step(2);
  world.press("boom");
  expect(() => world.step()).toThrow("fuse");
  const { path } = project();
  await world.saveReplay(path("runs/a.replay.json"));
  expect(casesOf(game, path("runs"))[0]).toThrow("the recorded crash happens again");
});

test("saving never replaces another run unasked", async () => {
  const { path, read, write } = project();
  const world = createTestWorld(game, { seed: 1 });
  await world.saveReplay(path("a.json"));
  const first = read("a.json").replaceAll("\n", "\r\n");
  write("a.json", first);
  await world.saveReplay(path("a.json"));
  world.step();
  await expect(world.saveReplay(path("a.json"))).rejects.toThrow("overwrite: true");
  expect(read("a.json")).toBe(first);
  await world.saveReplay(path("a.json"), { overwrite: true });
  expect(decodeReplay(read("a.json")).value.length).toBe(1);
});

test("a run that no game repeats is refused with the reason", async () => {
  const { path, has } = project();
  let calls = 0;
  const count = ({ world }) => {
    world.resource(Purse).gold = ++calls;
  };
  const leaky = defineGame({ id: "leaky", resources: [Purse], stages: { update: [count] } });
  for (const [world, reason] of [
    [createTestWorld(game, { seed: 1, systems: [] }), "replaced the schedule"],
    [createTestWorld({ systems: [] }), "made from components and systems"],
    [createTestWorld(leaky, { seed: 1 }), "ends in another state"],
  ]) {
    world.step();
    await expect(world.saveReplay(path("a.json"))).rejects.toThrow(reason);
  }
  expect(has("a.json")).toBe(false);
});

test("fixtures become cases with the report of verify", () => {
  const dir = project({ "runs/a.replay.json": coinsFiles()[COINS_FIXTURE] }).path("runs");
  const cases = casesOf([game, coins], dir);
  expect(cases).toHaveLength(1);
  expect(cases[0]).not.toThrow();
  expect(casesOf({ ...coins, schedule: [] }, dir)[0]).toThrow(/diverged at tick.*ticktape diff/s);
  expect(casesOf(game, dir)[0]).toThrow('unknown game "coins"');
});

test("an empty or missing folder is a failing case", () => {
  const { path } = project({ "runs/notes.txt": "" });
  for (const folder of [path("runs"), path("none")]) expect(casesOf(game, folder)[0]).toThrow("no *.replay.json file");
});

test("a fixture's case fails if its run breaks an invariant", async () => {
  const definition = { id: "young", stages: {} };
  const world = createTestWorld(defineGame(definition), { seed: 1 });
  world.step(5);
  const { path, dir } = project();
  await world.saveReplay(path("a.replay.json"));
  const [run] = casesOf(defineGame({ ...definition, invariants: { "is young": ({ time }) => time.tick < 3 } }), dir);
  expect(run).toThrow('the invariant "is young" was broken at tick 3');
});

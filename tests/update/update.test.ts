import { expect, test } from "bun:test";
import { createSim } from "../../src/core/index.ts";
import { encodeReplay, record } from "../../src/replay/index.ts";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const inputsOf = (text) => text.slice(text.indexOf('"tickRate"'), text.indexOf('"expected"'));

test("it keeps the inputs and rewrites the expected values, and a change back gives the same file", () => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", "points: 10 })", "points: 11 })");
  expect(coins.json("update")).toMatchObject({ code: 0, results: [{ status: "updated" }] });
  expect(inputsOf(coins.read(COINS_FIXTURE))).toBe(inputsOf(before));
  expect(coins.run("verify").code).toBe(0);
  coins.edit("game.ts", "points: 11 })", "points: 10 })");
  coins.run("update");
  expect(coins.read(COINS_FIXTURE)).toBe(before);
});

test("it leaves a passing file untouched", () => {
  const coins = project(coinsFiles());
  const reformatted = JSON.stringify(JSON.parse(coins.read(COINS_FIXTURE)));
  coins.write(COINS_FIXTURE, reformatted);
  expect(coins.run("update").code).toBe(0);
  expect(coins.read(COINS_FIXTURE)).toBe(reformatted);
});

test("a win that became a loss needs --force", () => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", '"win"', '"loss"');
  expect(coins.run("update", "--seconds", "1")).toMatchObject({
    code: 1,
    out: expect.stringContaining("it had a win at tick 711, and now has a loss at tick 711"),
  });
  expect(coins.read(COINS_FIXTURE)).toBe(before);
  expect(coins.run("update", "--force").code).toBe(0);
  expect(coins.run("verify").out).toContain("a loss");
});

test.each([
  ["crashed", "points: 10 })", "points: 0.5 })"],
  ["unrepeatable", "Position({ x: 40 })", "Position({ x: 40, y: (globalThis.runs = (globalThis.runs ?? 0) + 1) })"],
  ["unrepeatable", "Position({ x: 40 })", "Position({ x: 40, y: Math.random() })"],
])("not even --force accepts a run that is %s", (status, from, to) => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", from, to);
  expect(coins.json("update", "--force")).toMatchObject({ code: 1, results: [{ status }] });
  expect(coins.read(COINS_FIXTURE)).toBe(before);
});

test("--refactor accepts a rename, and refuses it together with a change in play", () => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", 'resource("Score"', 'resource("Tally"');
  coins.edit("game.ts", "points: 10 })", "points: 11 })");
  expect(coins.json("update", "--refactor")).toMatchObject({ code: 1, results: [{ status: "not-a-refactor" }] });
  expect(coins.read(COINS_FIXTURE)).toBe(before);
  coins.edit("game.ts", "points: 11 })", "points: 10 })");
  expect(coins.run("update", "--refactor")).toMatchObject({ code: 0, out: expect.stringMatching(/renamed .*Tally/) });
  expect(coins.run("verify").code).toBe(0);
});

test.each([
  ["text", "events: coin 5 -> 4"],
  ["markdown", `| ${COINS_FIXTURE} | event coin | 5 | 4 |`],
])("it says what moved, as %s", (format, line) => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "points >= 50", "points >= 40");
  expect(coins.run("update", "--format", format)).toMatchObject({ code: 0, out: expect.stringContaining(line) });
});

const TIMER = `import { action, component, defineGame, field } from "ticktape";
const Life = component("Life", { age: field.i32 });
const Heal = action.intent("heal", { target: field.entity });
export default defineGame({
  id: "timer",
  components: [Life],
  actions: [Heal],
  setup({ world }) { world.spawn(Life({ age: 0 })); },
  stages: { update: [function grow({ world, end }) {
    world.each([Life], (life) => { if (++life.age === 20) end({ result: "win" }); });
  }] },
});`;
const RUN = "fixtures/replays/run.replay.json";

/** A project with a plain recording, which has no fingerprints. */
async function recorded(source, play) {
  const timer = project({ "ticktape.config.ts": coinsFiles()["ticktape.config.ts"], "game.ts": source });
  const { default: game } = await import(timer.path("game.ts"));
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  play(sim);
  timer.write(RUN, encodeReplay(recorder.finish()));
  return timer;
}

function playOut(sim) {
  while (!sim.outcome) sim.step();
}

test("a plain recording that passes is upgraded, once", async () => {
  const timer = await recorded(TIMER, playOut);
  expect(timer.json("update")).toMatchObject({ code: 0, results: [{ status: "upgraded" }] });
  expect(JSON.parse(timer.read(RUN)).expected.fingerprints).toBeDefined();
  expect(timer.json("update")).toMatchObject({ code: 0, results: [{ status: "unchanged" }] });
});

test("a win that comes a tick later is accepted", async () => {
  const timer = await recorded(TIMER, playOut);
  timer.run("update");
  timer.edit("game.ts", "=== 20", "=== 21");
  expect(timer.json("update")).toMatchObject({ code: 0, results: [{ status: "updated" }] });
  expect(JSON.parse(timer.read(RUN))).toMatchObject({ length: 21, summary: { ending: "win, at tick 21" } });
});

test("a run that leaves its recording before its crash proves nothing", async () => {
  const source = TIMER.replace('end({ result: "win" })', 'throw new Error("too old")');
  const timer = await recorded(source, (sim) => expect(() => playOut(sim)).toThrow("too old"));
  const before = timer.read(RUN);
  timer.edit("game.ts", "age: 0", "age: -1000");
  expect(timer.json("update")).toMatchObject({ code: 1, results: [{ status: "crash-unproven" }] });
  expect(timer.read(RUN)).toBe(before);
});

test("entity numbers that the file does not describe are not carried over", async () => {
  const timer = await recorded(TIMER, (sim) => {
    sim.act({ type: "intent", name: "heal", payload: { target: 1 } });
    playOut(sim);
  });
  const before = timer.read(RUN);
  timer.edit("game.ts", "world.spawn(", "world.spawn(); world.spawn(");
  expect(timer.json("update")).toMatchObject({ code: 1, results: [{ status: "entities-unknown" }] });
  expect(timer.read(RUN)).toBe(before);
});

test.each([
  [2, { lives: 3 }],
  [1, {}],
])("a config value that equals its default, in a plain recording of format %d, becomes %j", async (version, config) => {
  const source = TIMER.replace('id: "timer",', 'id: "timer", config: { lives: field.i32.default(3) },');
  const timer = project({ "ticktape.config.ts": coinsFiles()["ticktape.config.ts"], "game.ts": source });
  const sim = createSim((await import(timer.path("game.ts"))).default, { seed: 1, config: { lives: 3 } });
  const recorder = record(sim);
  playOut(sim);
  timer.write(RUN, encodeReplay(recorder.finish()).replace('"formatVersion": 3', `"formatVersion": ${version}`));
  expect(timer.json("update")).toMatchObject({ code: 0, results: [{ status: "upgraded" }] });
  expect(JSON.parse(timer.read(RUN)).config).toEqual(config);
});

test("it renews the fingerprints of a passing file once the game declares more, so that a first spawn is a change", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "components: [", 'components: [component("Boss"), ');
  expect(coins.json("update").results[0].status).toBe("upgraded");
  expect(coins.json("update").results[0].status).toBe("unchanged");
});

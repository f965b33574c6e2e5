import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

const withSecondGame = (text) =>
  project({
    ...coinsFiles(),
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }, { module: "second.ts" }] };',
    "second.ts": text,
  });

test.each(["check", "verify", "audit", "update"])("%s fails if a game with no fixture throws on import", (command) => {
  const { code, out, err } = withSecondGame('throw new Error("no atlas");').run(command);
  expect(out + err).toContain("second.ts, does not load: no atlas");
  expect(code).toBe(2);
});

test("a game that ends its process on import does not keep the others' fixtures from running", () => {
  expect(withSecondGame("process.exit(0);").json("verify")).toMatchObject({
    code: 2,
    results: [{ file: "second.ts", error: expect.stringContaining("exit code 0") }, { ok: true }],
  });
});

test.each(["verify", "audit"])("%s names a game that has no fixture", (command) => {
  const both = withSecondGame(coinsFiles()["game.ts"].replace('id: "coins"', 'id: "gems"'));
  expect(both.run(command)).toMatchObject({ code: 0, out: expect.stringContaining('no fixture of "gems"') });
  expect(both.json(command, COINS_FIXTURE).withoutFixture).toEqual([]);
});

test("two games may not share an id", () => {
  const twins = withSecondGame(coinsFiles()["game.ts"]);
  expect(twins.run("verify")).toMatchObject({ code: 2, err: expect.stringContaining("both have the id") });
});

test.each([
  ["shares its id", coinsFiles()["game.ts"], "both have the id"],
  ["throws", 'throw new Error("no atlas");', "second.ts, does not load: no atlas"],
])("a named replay that has passed still waits for a slow game that %s", (_, text, problem) => {
  const { code, out, err } = withSecondGame(`await Bun.sleep(1000);\n${text}`).run("verify", COINS_FIXTURE);
  expect(out + err).toContain(problem);
  expect(code).toBe(2);
});

/** Wins at tick 100. */
function climb() {
  const made = project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };',
    "idle.ts": "export default () => [];",
    "game.ts": `
      import { defineGame, field, resource } from "ticktape";
      const Hill = resource("Hill", { height: field.f64, wind: field.f64 });
      function rise({ world, time, end }) {
        const hill = world.resource(Hill);
        hill.height += 1;
        hill.wind = 0;
        if (time.tick >= 100) end({ result: "win" });
      }
      export default defineGame({
        id: "climb",
        resources: [Hill],
        stages: { update: [rise] },
        invariants: { low: ({ world }) => world.resource(Hill).height < 500 },
      });`,
  });
  made.run("record", "--policy", "idle.ts", "--seed", "1", "--out", "fixtures/replays/top.replay.json");
  return { ...made, fixture: () => made.read("fixtures/replays/top.replay.json") };
}

test("verify fails a run that is as recorded and breaks an invariant", () => {
  const game = climb();
  game.edit("game.ts", "< 500", "< 50");
  expect(game.json("verify")).toMatchObject({ code: 1, results: [{ status: "broken", tick: 50 }] });
  expect(game.run("verify").out).toContain('the invariant "low" was broken at tick 50');
});

test.each([
  ["height += 1", "height += 10", 'the invariant "low" was broken at tick 50'],
  ["wind = 0", "wind = time.tick === 7 ? 0 / 0 : 0", 'NaN was written at tick 7, in the system "rise"'],
])("not even update --force stores a run in which %s became %s", (from, to, words) => {
  const game = climb();
  const before = game.fixture();
  game.edit("game.ts", from, to);
  expect(game.run("update", "--force")).toMatchObject({ code: 1, out: expect.stringContaining(words) });
  expect(game.fixture()).toBe(before);
});

test("a run that ends in under half its length needs --force, and then counts only the ticks that ran", () => {
  const game = climb();
  const before = game.fixture();
  game.edit("game.ts", ">= 100", "<= 100");
  const both = "a win, at tick 1 where it ended at tick 100";
  expect(game.run("update")).toMatchObject({ code: 1, out: expect.stringContaining(both) });
  expect(game.fixture()).toBe(before);
  const moved = expect.stringContaining("a win at tick 100 -> a win at tick 1\n");
  expect(game.run("update", "--force")).toMatchObject({ code: 0, out: moved });
  expect(game.run("verify")).toMatchObject({ code: 0, out: expect.stringContaining("passed; 1 tick compared") });
  game.edit("game.ts", "<= 100", ">= 50");
  expect(game.run("update")).toMatchObject({
    code: 0,
    out: expect.stringContaining("a win at tick 1 -> a win at tick 50"),
  });
});

test("fuzz plays every level in full, however little time it has", () => {
  const slow = project({
    "game.ts": `
      import { defineGame } from "ticktape";
      function think() { Bun.sleepSync(4); }
      const levels = Object.fromEntries(["a", "b", "c", "d", "e"].map((name) => [name, () => {}]));
      export default defineGame({ id: "slow", levels, stages: { update: [think] } });`,
  });
  const { code, coverage } = slow.json("fuzz", "--game", "game.ts", "--seconds", "1", "--jobs", "1", "--ticks", "100");
  expect(coverage.map(({ ticks }) => ticks)).toEqual([100, 100, 100, 100, 100]);
  expect(code).toBe(0);
});

test.each([
  ["as it loads", "export const pen = document.body;", "does not load: document is not defined (art.js:2)"],
  ["in a call as it loads", "export const pen = await fetch('/level.json');", "(art.js:2)"],
  ["in create", "export const pen = () => new Image();", "at tick 0: Image is not defined (art.js:2)"],
])("a game that needs a page %s is refused with the line", (_, code, problem) => {
  const game = project({
    "art.js": `// Draws.\n${code}`,
    "idle.ts": "export default () => [];",
    "game.ts": `
      import { defineGame, external } from "ticktape";
      import { pen } from "./art.js";
      const Run = external("Run", { create: () => pen(), observe: () => ({}) });
      export default defineGame({ id: "art", externals: [Run], stages: {} });`,
  });
  const ran = game.run("record", "--game", "game.ts", "--policy", "idle.ts", "--seed", "1", "--out", "a.replay.json");
  expect(ran).toMatchObject({ code: 2, err: expect.stringContaining(problem) });
});

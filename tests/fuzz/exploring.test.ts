import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { GAME, planted } from "../support/planted.ts";
import { useProjects } from "../support/project.ts";

const make = useProjects();
const source = (name) => readFileSync(`${import.meta.dir}/../explore/games/${name}.ts`, "utf8");
const fuzz = (project, ...args) => project.json("fuzz", ...GAME, ...args);
const RECORD = ["record", ...GAME, "--seed", "1", "--out", "fixtures/replays/win.replay.json"];
const EXPLORE = [...RECORD, "--policy", "explore"];
const LONG = 300_000;
const SOLUTION = 'export { solution as default } from "./game.ts";';

function armTrap(project) {
  project.edit("game.ts", "trap: field.bool", "trap: field.bool.default(true)");
  return project;
}

/** Ten right digits in a row lead to `body`. Random input does not get there, and a wrong digit is no loss. */
function lock(body, extra = "") {
  return `import { action, defineGame, field, resource } from "ticktape";
const Lock = resource("Lock", { right: field.i32 });
const Enter = action.intent("enter", { digit: field.int(0, 9) });
function turn({ world, input, end, emit, changeLevel }) {
  const lock = world.resource(Lock);
  for (const { digit } of input.intents(Enter)) lock.right = digit === (lock.right * 7) % 10 ? lock.right + 1 : 0;
  if (lock.right >= 10) { ${body} }
}
export default defineGame({ id: "lock", resources: [Lock], actions: [Enter], stages: { update: [turn] }, ${extra} });`;
}

test(
  "fuzz finds the crash behind keep's last door, with no hint",
  () => {
    const { code, results } = fuzz(armTrap(make({ "game.ts": source("keep") })), "--runs", "100");
    expect([code, results]).toMatchObject([
      1,
      [{ message: "the throne room has no throne", file: expect.any(String) }],
    ]);
  },
  LONG,
);

test.each(["keep", "crates"])(
  "record wins %s, with no bot",
  (name) => {
    const project = make({ "game.ts": source(name) });
    expect(project.json(...EXPLORE, "--seconds", "280")).toMatchObject({ code: 0, outcome: { result: "win" } });
    expect(project.run("verify", ...GAME).code).toBe(0);
  },
  LONG,
);

test("record starts in the first level, writes the same win twice, and mentions a failure on the way", () => {
  const game = lock('end({ result: "win" });', "levels: { one() {}, two() {} }").replace(
    "const lock =",
    'if (world.resource(Lock).right === 1 && input.intents(Enter)[0]?.digit === 3) throw new Error("jam"); const lock =',
  );
  const project = make({ "game.ts": game });
  const { code, out } = project.run(...EXPLORE, "--seconds", "600", "--seed", "2");
  expect([code, out]).toEqual([
    0,
    expect.stringMatching(/a win\n +it proves win, level one\n.*met 1 failure.*\n.*jam/),
  ]);
  const first = project.read("fixtures/replays/win.replay.json");
  project.run(...EXPLORE, "--seconds", "500", "--seed", "2", "--force");
  expect([project.read("fixtures/replays/win.replay.json"), JSON.parse(first).level]).toEqual([first, "one"]);
});

test("with no win in time, or none within --ticks, record writes nothing and says how far it got", () => {
  const project = make({ "game.ts": lock('end({ result: "win" });') });
  const { code, out } = project.run(...EXPLORE, "--seconds", "1", "--ticks", "1");
  expect([code, project.has("fixtures")]).toEqual([1, false]);
  expect(out).toMatch(/NOT WRITTEN.*\n.*no win in.*\n.*the furthest run got to tick/);
  expect(project.run(...RECORD, "--policy", "random", "--seconds", "1").err).toContain("needs --policy explore");
});

test(
  "a fixture opens the late game, one that does not fit is named, and the page has the place",
  () => {
    const project = make({ "game.ts": source("keep"), "win.ts": SOLUTION, "fixtures/replays/cut.replay.json": "{" });
    project.run(...RECORD, "--policy", "win.ts");
    const win = project.read("fixtures/replays/win.replay.json");
    project.write("fixtures/replays/old.replay.json", win.replaceAll('"jump"', '"hop"'));
    armTrap(project).edit("game.ts", "the throne room", "<i>the throne room");
    // Not on the fixture's own way, which is along the floor.
    project.edit("game.ts", "&& y < 7)", "&& y < 4)");
    const { results, games, unread } = fuzz(project, "--runs", "3", "--html", "map.html");
    expect(unread).toMatchObject([{ file: "fixtures/replays/cut.replay.json" }]);
    expect(games).toMatchObject([
      { fixtures: 1, unfit: [{ file: "fixtures/replays/old.replay.json" }], events: { never: ["hop"] } },
    ]);
    expect(results).toMatchObject([{ message: "<i>the throne room has no throne" }]);
    const page = project.read("map.html");
    expect(page).toMatch(/<rect .*<circle [^>]*><title>[^<]*&lt;i&gt;the throne room[\s\S]*Position[^<]*x →/);
    expect(page).not.toContain("<i>");
    expect(project.run("fuzz", ...GAME, "--html", "game.ts").code).toBe(2);
  },
  LONG,
);

test("a save is a start too, and its failure is written", async () => {
  const game = lock("").replace("field.i32 }", "field.i32, old: field.bool }");
  const project = make({
    "game.ts": game.replace(
      "const lock =",
      "if (world.resource(Lock).old && input.intents(Enter).length) throw 1; const lock =",
    ),
    "save.ts": `import { createSim } from "ticktape"; import { encodeSave } from "ticktape/replay"; import game from "./old.ts";
      console.log(encodeSave(createSim(game, { seed: 1 })));`,
    "old.ts": game.replace("old: field.bool", "old: field.bool.default(true)"),
  });
  project.write("fixtures/replays/v1.save.json", await Bun.$`${process.execPath} save.ts`.cwd(project.dir).text());
  expect(fuzz(project, "--runs", "1")).toMatchObject({
    games: [{ fixtures: 1 }],
    results: [{ after: { actions: 1 }, file: expect.any(String) }],
  });
});

test("the last line says what was never reached", () => {
  const levels = "levels: { one() {}, two() {}, secret() {} }";
  const project = make({
    "game.ts": lock('emit("opened"); changeLevel("two"); lock.right = 0; if (changeLevel === 1) end({});', levels),
  });
  const { code, out } = project.run("fuzz", ...GAME, "--runs", "2");
  expect(out).toMatch(/levels entered by play +two\n +never entered by play +secret\n +events +opened\n/);
  expect(out).toMatch(/game.ts:7 +never true/);
  expect([code, out.trimEnd().split("\n").at(-1)]).toEqual([
    0,
    expect.stringMatching(
      /^no failure.*untested: no win, 1 level never entered by play, 1 of \d+ branches never taken$/,
    ),
  ]);
});

test("a game that does not load with counters is still searched, and says so", () => {
  const guard = 'if (/cov_/.test(String(turn))) throw new Error("tampered with");\nexport default';
  const project = make({ "game.ts": lock('throw new Error("open");').replace("export default", guard) });
  const { games, results } = fuzz(project, "--runs", "2");
  expect(results).toMatchObject([{ message: "open" }]);
  expect([games[0].code, games[0].uncounted[0].reason]).toEqual([undefined, expect.stringContaining("tampered with")]);
});

test.each([
  ["for (;;) Bun.sleepSync(100);", "made no progress"],
  ["process.exit(3);", "exit code 3"],
])("%s within a search gets its replay, and the failures before it are kept", (stop, words) => {
  const early = 'if (lock.right === 7 && input.intents(Enter)[0]?.digit === 0) throw new Error("jam");';
  const project = make({ "game.ts": lock(stop).replace("  for (const", `${early} for (const`) });
  const { results } = fuzz(project, "--runs", "2", "--timeout", "2");
  expect(results.map(({ kind }) => kind).sort()).toEqual(["crash", "stopped"]);
  const { file } = results.find(({ kind }) => kind === "stopped");
  expect(project.run("verify", file, "--timeout", "2", ...GAME).out).toContain(words);
});

test("counted work gives the same report for any --jobs, also when it is split into several searches", () => {
  const project = make({
    "game.ts": planted('if (time.tick === 3) throw new Error("soon");').replace(
      "stages:",
      "levels: { a() { throw 1; } }, stages:",
    ),
  });
  const split = ["--runs", "2", "--ticks", "1000000"];
  const [one, three] = ["1", "3"].map((jobs) => fuzz(project, ...split, "--jobs", jobs));
  expect([one.games[0].searches, three]).toEqual([2, one]);
  project.write("game.ts", lock('throw new Error("open");'));
  const [first, second] = ["1", "3"].map((jobs) => fuzz(project, "--runs", "2", "--jobs", jobs));
  expect([first.results.length, second]).toEqual([1, first]);
});

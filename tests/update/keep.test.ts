import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { encodeReplay, makeFixture, record } from "ticktape/replay";
import { useProjects } from "../support/project.ts";
import { OUT, RECORD, trailFiles } from "../support/trail.ts";

const makeProject = useProjects();

/** Walk to the door. There is a bell on the way, a chest behind the start, and a pit beyond the door's level. */
const GAME = `
import { action, defineGame, field, resource } from "ticktape";
const [DOOR, BELL, CHEST, PIT] = [100, 50, -20, -200];
export const Hero = resource("Hero", { x: field.i32, gold: field.i32 });
const Walk = action.axis("walk");
function walk({ world, input, emit, end, level, changeLevel }) {
  const hero = world.resource(Hero);
  const step = Math.round(input.axis(Walk));
  hero.x += step;
  if (step && hero.x === BELL) emit("bell");
  if (step && hero.x === CHEST) { hero.gold++; emit("chest"); }
  if (hero.x <= PIT) end({ result: "loss" });
  if (hero.x >= DOOR && level === "hall") changeLevel("vault", { keep: [Hero] });
  if (hero.x >= DOOR + 20) end({ result: "win" });
}
export default defineGame({
  id: "walk", resources: [Hero], actions: [Walk], levels: { hall() {}, vault() {} }, stages: { update: [walk] },
});`;
const RIGHT = 'export default () => [{ type: "axis", name: "walk", value: 1 }];';
const FILES = { "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };', "game.ts": GAME };
const pathOf = (name) => `fixtures/replays/${name}.replay.json`;
const WIN = pathOf("win");
const fileOf = (project, file = WIN) => JSON.parse(project.read(file));

/** As a person would have played them: each is a list of [ticks, direction], and has no policy. */
async function played(runs, edit = (file) => file) {
  const project = makeProject(FILES);
  const { default: game } = await import(project.path("game.ts"));
  for (const [name, legs] of Object.entries(runs)) {
    const sim = createSim(game, { seed: 1 });
    const recorder = record(sim);
    for (const [ticks, value] of legs) playPolicy(sim, () => [{ type: "axis", name: "walk", value }], ticks);
    project.write(pathOf(name), encodeReplay(edit(makeFixture(game, recorder.finish()))));
  }
  return project;
}

const STROLL = [
  [60, 1],
  [300, 0],
  [60, 1],
];
const FAR_DOOR = ["[100,", "[600,"];

test("a fixture says at its top that it proves its outcome and its levels, or else how long it lasts", async () => {
  const project = await played({ win: STROLL, open: [[30, 1]] });
  expect(project.read(WIN)).toContain(
    '"version":1},\n  "proves": [\n    "win",\n    "level hall",\n    "level vault"\n  ],',
  );
  expect(fileOf(project, pathOf("open")).proves).toEqual(["lasts 30 ticks", "level hall"]);
});

test("the old inputs come first, those after the end go, and the report is short", async () => {
  const project = await played({ win: [...STROLL.slice(0, 2), [55, 1], [2, 0], [5, 1]] });
  project.edit("game.ts", "DOOR + 20", "DOOR + 10");
  expect(project.run("update")).toMatchObject({
    code: 0,
    out: `UPDATED ${WIN}  proves win, 2 levels; by its old inputs
  ending: a win at tick 422 -> a win at tick 410
  values: Hero.x 120 -> 110\n`,
  });
  expect(fileOf(project)).toMatchObject({ length: 410, actions: { length: 3 } });
  expect(project.run("verify").code).toBe(0);
});

test("exploring keeps a person's play as far as it can, and a dry run only says so", async () => {
  const project = await played({ win: STROLL });
  const [text, old] = [project.read(WIN), fileOf(project)];
  project.edit("game.ts", ...FAR_DOOR);
  expect(project.run("update", "--dry-run")).toMatchObject({ code: 0, out: expect.stringContaining("dry run") });
  expect(project.read(WIN)).toBe(text);
  const { code, results } = project.json("update");
  expect([code, results[0].kept.by, results[0].kept.keptTicks >= 360]).toEqual([0, "exploring", true]);
  expect(fileOf(project).actions.slice(0, 3)).toEqual(old.actions);
  expect(project.json("verify")).toMatchObject({ code: 0, results: [{ outcome: { result: "win" } }] });
});

test("an intent whose number has left its range is left out, and one that has lost its name is refused", () => {
  const game = `import { action, defineGame, field, resource } from "ticktape";
    const [Sum, Add] = [resource("Sum", { n: field.i32 }), action.intent("add", { n: field.int(1, 4) })];
    function add({ world, input, end }) {
      for (const { n } of input.intents(Add)) if ((world.resource(Sum).n += n) >= 12) end({ result: "win" });
    }
    export default defineGame({ id: "sum", resources: [Sum], actions: [Add], stages: { update: [add] } });`;
  const policy = 'export default ({ tick }) => [{ type: "intent", name: "add", payload: { n: tick < 4 ? 2 : 4 } }];';
  const project = makeProject({ ...FILES, "game.ts": game, "adds.ts": policy });
  project.run("record", "--policy", "adds.ts", "--seed", "1", "--out", WIN);
  project.write(WIN, JSON.stringify({ ...fileOf(project), policy: undefined }));
  project.edit("game.ts", "int(1, 4)", "int(1, 3)");
  expect(project.run("update", "--refactor").code).toBe(2);
  expect(project.run("update")).toMatchObject({ code: 0, out: expect.stringContaining("left out: 1 intent with") });
  expect(project.json("verify")).toMatchObject({ code: 0, results: [{ outcome: { result: "win" } }] });
  project.edit("game.ts", 'intent("add"', 'intent("plus"');
  expect(project.run("update")).toMatchObject({ code: 2, out: expect.stringContaining("a migration of inputs") });
});

test("the policy that recorded a run comes before exploring", () => {
  const project = makeProject({ ...FILES, "policies/right.ts": RIGHT });
  project.run("record", "--policy", "policies/right.ts", "--seed", "1", "--out", WIN);
  project.edit("game.ts", ...FAR_DOOR);
  expect(project.run("update")).toMatchObject({
    code: 0,
    out: expect.stringContaining("by its policy, policies/right.ts"),
  });
  expect(fileOf(project)).toMatchObject({ length: 620, policy: { name: "policies/right.ts" } });
});

test("a bot plays again with the settings that it had", () => {
  const project = makeProject(trailFiles());
  project.run(...RECORD, "honest", "--depth", "2");
  expect(fileOf(project, OUT).policy).toEqual({ name: "honest", depth: 2 });
  project.edit("game.ts", ">= config.goal", ">= config.goal + 9");
  expect(project.json("update")).toMatchObject({ code: 0, results: [{ kept: { by: "policy", policy: "honest" } }] });
});

test("a file cannot have a module run that is outside the project, or that is no policy", async () => {
  const outside = makeProject();
  const trap = `require("node:fs").writeFileSync(${JSON.stringify(outside.path("ran"))}, "");`;
  const evil = trap + RIGHT.replace("()", "({ tick })").replace("value: 1", "value: tick < 200 ? 1 : 0");
  outside.write("evil.ts", evil);
  for (const name of [outside.path("evil.ts"), "link/evil.ts", "node_modules/evil.ts", "deploy.ts"]) {
    const project = await played({ win: STROLL }, (file) => ({ ...file, policy: { name } }));
    symlinkSync(outside.dir, project.path("link"), "junction");
    project.write("node_modules/evil.ts", evil);
    project.write("deploy.ts", trap);
    // The policy would win this and the old inputs do not, and a search has only to stop walking.
    project.edit("game.ts", "DOOR + 20", "DOOR + 20 && !step");
    expect(project.json("update").results[0].kept.by).toBe("exploring");
    expect(outside.has("ran")).toBe(false);
  }
});

test("a win that cannot be had is news, and nothing is written until that is accepted", async () => {
  const project = await played({ win: STROLL });
  const text = project.read(WIN);
  project.edit("game.ts", "hero.x += step;", "hero.x = Math.min(hero.x + step, DOOR);");
  const { code, out } = project.run("update", "--seconds", "1");
  expect([code, project.read(WIN)]).toEqual([1, text]);
  expect(out).toStartWith(`NOT UPDATED ${WIN}\n  no win was found\n`);
  expect(out).toContain("ticktape update --accept win");
  expect(project.run("update", "--dry-run", "--seconds", "1").code).toBe(1);
  // No win can be found, so a search would outlast the test.
  expect(project.run("update", "--accept", "wim", "--seconds", "3600")).toMatchObject({
    code: 2,
    err: expect.stringContaining("nearest: win"),
  });
  expect(project.run("update", "--accept", "win").out).toContain("proves lasts 420 ticks, 2 levels, and no longer win");
});

test("together the fixtures go on reaching every event", async () => {
  const project = await played({
    win: [
      [20, -1],
      [200, 1],
    ],
    open: [[55, 1]],
  });
  project.edit("game.ts", "50, -20,", "58, -30,");
  const { code, results } = project.json("update");
  // The bell is still rung by the win, so the other run may miss it.
  expect([code, ...results.map(({ kept }) => kept.by)]).toEqual([0, "inputs", "exploring"]);
  expect(Object.keys(fileOf(project).summary.events)).toEqual(["bell", "chest"]);

  project.edit("game.ts", ' emit("chest");', "");
  expect(project.run("update", "--seconds", "1").out).toContain('no run with the event "chest" was found');
  expect(project.run("update", "--accept", "chest").code).toBe(0);
});

test("a loss that now comes at once is put off, and an open run lasts as long as it did", async () => {
  const project = await played({ loss: [[200, -1]], open: [[150, -1]] });
  project.edit("game.ts", "-200]", "-40]");
  expect(project.json("update").results.map(({ kept }) => kept.by)).toEqual(["exploring", "exploring"]);
  expect(fileOf(project, pathOf("loss")).length).toBeGreaterThanOrEqual(100);
  expect(fileOf(project, pathOf("open"))).toMatchObject({ length: 150, expected: { outcome: null } });
});

test("a claim that is added by hand fails verify until update has found a run for it", async () => {
  const project = await played({ win: STROLL });
  project.edit(WIN, '"win",', '"win", "Hero.gold >= 2",');
  expect(project.run("verify")).toMatchObject({
    code: 1,
    out: expect.stringContaining('proves "Hero.gold >= 2", and its run does not'),
  });
  expect(project.run("update").code).toBe(0);
  expect(fileOf(project).summary.values["Hero.gold"]).toBeGreaterThanOrEqual(2);
  project.edit(WIN, '"win",', '"win", "gold => 2",');
  expect(project.run("verify")).toMatchObject({ code: 2, out: expect.stringContaining('cannot read "gold => 2"') });
});

test("claims follow a rename", async () => {
  const project = await played({ win: STROLL }, (file) => ({ ...file, proves: [...file.proves, "Hero.x > 110"] }));
  project.write("game.ts", GAME.replaceAll("vault", "cellar").replace('"Hero"', '"Knight"'));
  expect(project.run("update", "--refactor").code).toBe(0);
  expect(fileOf(project).proves).toEqual(["win", "level hall", "level cellar", "Knight.x > 110"]);
});

test("while the inputs stay, an update changes at most 40 lines of a long fixture", async () => {
  const project = await played({ win: Array.from({ length: 200 }, (_, leg) => [60, leg % 2 ? -1 : 1]) });
  const before = project.read(WIN).split("\n");
  project.edit("game.ts", "x: field.i32,", "x: field.i32.default(3),");
  expect(project.json("update").results[0].kept.by).toBe("inputs");
  const after = project.read(WIN).split("\n");
  expect(after.length).toBe(before.length);
  expect(2 * after.filter((line, index) => line !== before[index]).length).toBeWithin(2, 41);
});

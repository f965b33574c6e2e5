import { expect, test } from "bun:test";
import game from "../../examples/coins/game.ts";
import { createSim } from "../../src/core/index.ts";
import { encodeSave } from "../../src/replay/index.ts";
import { CLI, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

const CAVE = {
  "ticktape.config.ts": 'export default { games: [{ module: "game.ts", renderer: "renderer.ts" }] };',
  "game.ts": `import { action, component, defineGame, field, resource } from "ticktape";
import { bot } from "./bot.ts";
import { swim } from "./swim.ts";
import { isDeep, sink } from "./rules.ts";
import { Sprite } from "./renderer.ts";
const Mood = field.enum("calm", "hurt", "angry");
const Hero = resource("Hero", { depth: field.i32, mood: Mood, bag: field.list(field.record({ item: field.enum("rope", "lamp", "key") })) });
const Bat = component("Bat", { mood: Mood, loot: field.map(field.enum("gold", "gem"), field.i32) });
const Dash = action.button("dash");
const Say = action.intent("say", { word: field.enum("hi", "bye") });
export type Drawn = Sprite;
function dash({ world, input }) {
  if (input.pressed(Dash)) {
    if (isDeep(world.resource(Hero).depth)) sink(world);
    world.resource(Hero).depth++;
  }
}
function flinch({ world, time, changeLevel }) {
  if (time.tick === 1) changeLevel("door");
  world.resource(Hero).mood = "hurt";
  if (time.tick === 2) world.resource(Hero).bag.push({ item: "lamp" });
}
function recover({ world }) {
  world.resource(Hero).mood = "calm";
}
export default defineGame({
  id: "cave", components: [Bat], resources: [Hero], actions: [Dash, Say, action.axis("lean")],
  config: { light: field.enum("day", "night") },
  levels: { yard() {}, door: ({ changeLevel }) => changeLevel("hall"), hall: ({ world }) => world.spawn(Bat({ loot: { gem: 1 } })), pit: { entities: [] } },
  stages: { update: [dash, flinch, recover] },
  invariants: { shallow: ({ world }) => !isDeep(world.resource(Hero).depth) || false },
  debug: { readings: { depth: ({ world }) => world.resource(Hero).depth } },
  bot,
});`,
  "rules.ts": `export function isDeep(depth: number): boolean {
  return depth > 99;
}
export function sink(world): void {
  if (world) world.count();
}
export const forgotten = () => 1;
export const hint = () => 2;
export const tint = () => 3;`,
  "swim.ts": "export function swim() {}",
  "bot.ts": `import { hint } from "./all.ts";
function evaluate() { return { margins: { air: hint() } }; }
export const bot = { legalActions: () => [[]], evaluate, weights: { air: 1 } };`,
  "all.ts": 'export * from "./rules.ts";',
  "renderer.ts": 'import { tint } from "./rules.ts";\nexport class Sprite { draw() { return tint(); } }',
  "talk.ts": `export default () => [{ type: "intent", name: "say", payload: { word: "bye" } }, { type: "axis", name: "lean", value: 0 }];`,
  "dash.ts": 'export default () => [{ type: "press", name: "dash" }];',
  "idle.ts": "export default () => [];",
};

function record(made, name: string, ...more: string[]): string {
  const file = `fixtures/replays/${name}.replay.json`;
  const args = ["--policy", `./${name}.ts`, "--seed", "1", "--ticks", "5", "--out", file, ...more];
  expect(made.run("record", ...args)).toMatchObject({ code: 0 });
  return file;
}

const recorded = project(CAVE);
const [TALK, DASH] = ["talk", "dash"].map((name) => record(recorded, name));
const cave = (...fixtures: string[]) =>
  project({ ...CAVE, ...Object.fromEntries(fixtures.map((file) => [file, recorded.read(file)])) });
const short = ({ missed }) => missed.map(({ kind, at, option }) => `${kind} ${at}${option ? ` ${option}` : ""}`);

test("it lists just what the simulation misses, and not what only a bot, a renderer or an invariant uses", () => {
  const { code, coverage } = cave(TALK).json("verify", "--coverage");
  expect(short(coverage)).toEqual([
    "action dash",
    "action lean",
    "level pit",
    "option Bat.loot[key] gold",
    "option Bat.mood angry",
    "option Hero.bag[].item rope",
    "option Hero.bag[].item key",
    "option say.word hi",
    "option config.light night",
    "branch game.ts:13:3",
    // An invariant calls the first of these.
    "function rules.ts:1:17",
    "function rules.ts:4:17",
    "function rules.ts:7:26",
    "module swim.ts:1:1",
  ]);
  expect([code, coverage.fixtures, coverage.notCounted]).toEqual([0, 1, []]);
});

test("fixtures add up, in the report and in the lcov file", () => {
  const both = cave(TALK, DASH);
  const { code, out } = both.run("verify", "--lcov", "out/lcov.info");
  expect(code).toBe(0);
  expect(out).toContain("Coverage of 2 fixtures: 7 of 10 branches, 7 of 10 functions\n");
  expect(out).toContain('cave: unused actions: "lean"\n');
  expect(out).toMatch(/game\.ts:14 +never true +if \(isDeep\(world/);
  const lcov = both.read("out/lcov.info");
  expect(lcov.match(/^SF:.*/gm)).toEqual(["SF:game.ts", "SF:rules.ts", "SF:swim.ts"]);
  for (const line of ["FNDA:10,dash", "BRDA:13,0,0,1", "BRDA:13,0,1,9", "DA:15,1", "FNDA:0,swim"])
    expect(lcov).toContain(`\n${line}\n`);
  expect(both.run("verify", "--format", "markdown", "--coverage").out).toMatch(/^- swim.ts:1 +never loaded$/m);
});

test("a shard says that it is one, and lists the same points as the others", () => {
  const both = cave(TALK, DASH);
  const [first, second] = [1, 2].map((index) => {
    const { out } = both.run("verify", "--shard", `${index}/2`, "--lcov", "shard.info");
    expect(out).toContain(`Coverage of 1 fixture in shard ${index}/2`);
    return both.read("shard.info");
  });
  const points = (lcov: string) => lcov.match(/^(SF:.*|FN:.*|DA:\d+|BRDA:\d+,\d+,\d+)/gm);
  expect(points(first)).toEqual(points(second));
  expect(first).not.toBe(second);
});

test("a fixture that fails counts for nothing, and is named", () => {
  const broken = cave(TALK, DASH);
  broken.edit("game.ts", "depth++", "depth = 0.5");
  const { code, coverage } = broken.json("verify", "--coverage");
  expect([code, coverage.fixtures, coverage.notCounted]).toEqual([1, 1, [{ file: DASH, reason: "it did not pass" }]]);
  expect(short(coverage)).toContain("branch game.ts:13:3");
});

test("a game with no fixture shows whole, unless the files named are of another", () => {
  const { "game.ts": coins, ...rest } = coinsFiles();
  const two = cave(TALK);
  for (const [name, text] of Object.entries({ ...rest, "coins.ts": coins })) two.write(name, text);
  two.write("ticktape.config.ts", 'export default { games: [{ module: "game.ts" }, { module: "coins.ts" }] };');
  const ofCoins = ({ coverage }) => coverage.missed.filter(({ game, at }) => game === "coins" || /^coins/.test(at));
  expect(ofCoins(two.json("verify", "--coverage", TALK))).toEqual([]);
  const bare = project({ ...CAVE, "coins.ts": coins, "ticktape.config.ts": two.read("ticktape.config.ts") });
  bare.write(TALK, two.read(TALK));
  const kinds = ofCoins(bare.json("verify", "--coverage")).map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(["action", "function"]));
});

test("a save counts for its migration and the ticks that it runs on, and not for the new run that it is compared with", () => {
  const { "game.ts": text, "ticktape.config.ts": config } = coinsFiles();
  const save = encodeSave(createSim(game, { seed: 1 }));
  const coins = project({ "game.ts": text, "ticktape.config.ts": config, "fixtures/replays/old.save.json": save });
  coins.edit("game.ts", "debug: {", "version: 2, migrations: { 2: function upgrade(save) { return save; } }, debug: {");
  expect(coins.run("verify", "--lcov", "lcov.info").code).toBe(0);
  const lcov = coins.read("lcov.info");
  expect(lcov).toContain("FNDA:1,upgrade\n");
  // That is `setup`.
  expect(lcov).toContain("FNDA:0,(anonymous_6)\n");
  expect(lcov).toContain("FNDA:300,");
});

const tiny = (top: string, system: string, more = {}) => {
  const made = project({
    "ticktape.config.ts": 'export default { games: [{ module: "game.js" }] };',
    "game.js": `import { defineGame, external } from "ticktape";\n${top}
export default defineGame({ id: "tiny", externals: typeof Box === "object" ? [Box] : [], stages: { update: [${system}] } });`,
    "idle.ts": CAVE["idle.ts"],
    ...more,
  });
  record(made, "idle");
  return made;
};

test("a CommonJS module is counted, and neither a package nor an external's save and load is", () => {
  const top = `import { Lift } from "./lift.cjs";
const Box = external("Box", { create: () => new Lift(), observe: ({ y }) => ({ y }), save: ({ y }) => y, load(lift, y) { lift.y = y; } });`;
  const { code, coverage } = tiny(top, "({ world }) => world.external(Box).rise()", {
    "lift.cjs": `"use strict";
const { one } = require("numbers");
class Lift {
  y = 0;
  rise() { this.y += this.y > 99 ? 0 : one(); }
}
module.exports = { Lift };`,
    "node_modules/numbers/index.js": "exports.one = () => 1; exports.two = () => 2;",
  }).json("verify", "--coverage");
  expect([code, coverage.notCounted]).toEqual([0, []]);
  expect(coverage.missed.filter(({ at }) => !at.startsWith("game.js:4"))).toMatchObject([
    { at: "lift.cjs:5:36", why: "never reaches `0`" },
  ]);
});

test("counters move no function's name and no line of a stack", () => {
  const names = `const line = () => /names\\.tsx:(\\d+)/.exec(new Error().stack!.split("\\n")[2])![1];
const typed = (() => {}) satisfies () => void as () => void;
class Holder { field = () => {}; static Inner = class {}; }
const given = (fallback = function () {}) => fallback.name;
export const View = () => <p>{typed.name}</p>;

/** A comment
 * of several lines. */
export function facts(): string[] {
  const lines = [1]
    .map(() =>
      line() + "")
    .concat(true
      ? line()
      : "");
  return [typed.name, new Holder().field.name, Holder.Inner.name, given(), ...lines];
}`;
  const made = tiny('import { facts } from "./names.tsx";', '({ emit }) => emit("facts", facts())', {
    "names.tsx": names,
    "tsconfig.json": '{ "compilerOptions": { "jsx": "react" } }',
  });
  // The facts are in the fixture's events, which the instrumented run must repeat.
  expect(made.json("verify", "--coverage")).toMatchObject({ code: 0, coverage: { fixtures: 1, notCounted: [] } });
});

test.each([
  [
    "once the code is instrumented, it diverges at tick 1",
    "",
    'function self({ emit }) { emit("text", String(self)); }',
  ],
  ["no import or require names it", 'const late = require(["./late", "cjs"].join("."));', "late.run"],
])("what cannot be counted fails the command: %s", (words, top, system) => {
  const { code, out } = tiny(top, system, { "late.cjs": "exports.run = () => {};" }).run("verify", "--coverage");
  expect(out).toMatch(/^PASS/);
  expect([code, out]).toEqual([2, expect.stringContaining(words)]);
});

test("a file that cannot be instrumented is named", () => {
  const broken = cave(TALK);
  broken.write("swim.ts", "export function swim( {");
  const { code, coverage } = broken.json("verify", "--coverage");
  expect([code, coverage.notCounted]).toEqual([
    2,
    [{ file: "swim.ts", reason: expect.stringContaining("it cannot be instrumented: Unexpected token") }],
  ]);
});

test("a long report keeps whole functions, says how much it left out, and obeys istanbul's hints", () => {
  const checks = Array.from({ length: 25 }, (_, index) => `if (time.tick === -${index + 1}) emit("x");`);
  const top = `function many({ time, emit }) {\n${checks.join("\n")}\n/* istanbul ignore next */ if (!time) emit("y");\n}\nfunction last() {}`;
  const { out } = tiny(top, "many").run("verify", "--coverage");
  expect(out.match(/never true/g)).toHaveLength(19);
  expect(out).toContain("function last() {}\n  and 7 more, which --json lists");
});

test("it replaces no other file, and does not go with --revision", () => {
  const made = cave(TALK);
  expect(made.run("verify", "--lcov", "game.ts")).toMatchObject({
    code: 2,
    err: expect.stringContaining("not an lcov"),
  });
  expect(made.run("verify", "--coverage", "--revision", "HEAD").err).toContain("cannot be used with");
});

test("Babel loads only for the flag", () => {
  const made = cave(TALK);
  made.write(
    "spy.ts",
    'process.on("exit", () => console.error(Object.keys(require.cache).some((path) => /@babel.core|istanbul/.test(path))));',
  );
  const loads = (...flags: string[]) =>
    Bun.spawnSync([process.execPath, "--preload", "./spy.ts", CLI, "verify", ...flags], {
      cwd: made.dir,
    }).stderr.toString();
  expect([loads(), loads("--coverage")]).toEqual([expect.stringContaining("false"), expect.stringContaining("true")]);
});

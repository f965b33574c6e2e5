import { expect, test } from "bun:test";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createTestWorld, testFixtures } from "ticktape/testing";
import coins from "../../examples/coins/game.ts";
import { startFromBundle } from "../package/installed.ts";
import { coinsFiles, projectIn, ROOT, useProjects } from "../support/project.ts";

const project = useProjects();

const suite = (runner) => `
import { expect, test } from "${runner}";
import { scenario, testFixtures } from "ticktape/testing";
import game, { Score } from "./game.ts";
testFixtures(test, game, "fixtures/replays");
test("saves", () => scenario(game, { seed: 1, scene: "scene.json" }, async (world) => {
  expect(typeof Bun).toBe("${runner === "vitest" ? "undefined" : "object"}");
  world.stepUntil("coin");
  await world.saveReplay("saved.replay.json");
}));
test("is wrong", () => scenario(game, { seed: 1, scene: "scene.json" }, (world) => {
  world.step(3);
  expect(world.resource(Score)).toEqual({ points: 11 });
}));`;

const VITEST = ["node", join(ROOT, "node_modules/vitest/vitest.mjs"), "run"];

// A copy, as an install makes: runners treat a linked package as the project's own source.
const workspace = project();
const installed = workspace.path("node_modules/ticktape");
rmSync(installed);
for (const name of ["package.json", "dist", "src", "tools"])
  cpSync(join(ROOT, name), join(installed, name), { recursive: true });
startFromBundle(installed);
symlinkSync(join(ROOT, "node_modules"), join(installed, "node_modules"), "junction");
symlinkSync(join(ROOT, "node_modules/vitest"), workspace.path("node_modules/vitest"), "junction");

/** A project that finds the copy in the folder above it. */
function installedIn(files) {
  const made = projectIn(mkdtempSync(workspace.path("game-")));
  for (const [name, text] of Object.entries({ "package.json": '{ "type": "module" }', ...files }))
    made.write(name, text);
  return made;
}

function outputOf(command, { dir, env }) {
  const { stdout, stderr } = Bun.spawnSync(command, { cwd: dir, env });
  return `${stdout}${stderr}`;
}

function runSuite(runner, command) {
  const made = installedIn({
    ...coinsFiles(),
    "scene.json": '{ "entities": [{ "components": { "Position": { "x": 40 }, "Coin": { "points": 10 } } }] }',
    "game.test.ts": suite(runner),
  });
  const output = outputOf(command, made);
  expect(output).toMatch(/seed 1, at tick 3, with no outcome; the last events:\s+tick 1 +coin/);
  expect(made.run("verify", "saved.replay.json").code).toBe(0);
  return output;
}

test("the harness works under Vitest on Node", () => {
  expect(runSuite("vitest", VITEST)).toContain("1 failed | 2 passed");
});

test("the page's address that Vitest makes of a URL, in a test with a DOM, is refused with what to write", () => {
  const folder = new URL("http://localhost:3000/fixtures/replays");
  expect(() => testFixtures(test, coins, folder)).toThrow("join(import.meta.dirname, path)");
});

test("a failed expect under bun test shows the last events", () => {
  expect(runSuite("bun:test", [process.execPath, "test"])).toMatch(/2 pass\s+1 fail/);
});

/** A run of level "shop" needs a price that only a run of level "town" sets. */
const LEAKY = `
import { defineGame, field, resource } from "ticktape";
const Purse = resource("Purse", { gold: field.f64 });
let price = 0;
export function makeGame(rate) {
  function trade({ world, level }) {
    if (level === "town") price = 5;
    world.resource(Purse).gold += price * rate;
  }
  return defineGame({ id: "leaky", resources: [Purse], levels: { town: {}, shop: {} }, stages: { update: [trade] } });
}
export const leaky = makeGame(1);`;

async function leakyProject(runner, imports, files = {}) {
  const made = installedIn({
    "rules.js": LEAKY,
    "game.test.js": `
      import { test } from "${runner}";
      import { testFixtures } from "ticktape/testing";
      ${imports}
      testFixtures(test, game, "fixtures/replays");`,
    ...files,
  });
  const { leaky } = await import(project({ "rules.js": LEAKY }).path("rules.js"));
  for (const [index, level] of ["town", "shop"].entries()) {
    const world = createTestWorld(leaky, { seed: 1, level });
    world.step(3);
    await world.saveReplay(made.path(`fixtures/replays/${index}-${level}.replay.json`));
  }
  return made;
}

const NAMED = 'import { leaky as game } from "./rules.js";';
const DEFAULT = 'import game from "./game.js";';
const CONFIGURED = {
  "game.js": 'export { leaky as default } from "./rules.js";',
  "ticktape.config.ts": 'export default { games: [{ module: "game.js" }] };',
};
const ON_NODE = [Bun.which("node"), "--test", "--test-reporter=tap", "game.test.js"];

test.each([
  ["bun:test", [process.execPath, "test"], DEFAULT, CONFIGURED, /--game game\.js.*1 pass\s+1 fail/s],
  ["vitest", VITEST, DEFAULT, { "game.js": `${LEAKY}\nexport default leaky;` }, /1 failed \| 1 passed/],
  ["node:test", ON_NODE, NAMED, {}, /pass 1\s+# fail 1/],
])(
  "under %s, a fixture fails if it needs what another left in a module",
  async (runner, command, imports, files, tally) => {
    const output = outputOf(command, await leakyProject(runner, imports, files));
    expect(output).toMatch(/FAIL \S*1-shop\.replay\.json\s+diverged at tick 1/);
    expect(output).toMatch(tally);
    expect(output).not.toContain("share this process");
  },
);

test("a variant of the config's game is not taken for that game", async () => {
  const made = await leakyProject("bun:test", 'import game from "./hard.js";', {
    ...CONFIGURED,
    "hard.js": 'import { makeGame } from "./rules.js"; export default makeGame(2);',
  });
  expect(outputOf([process.execPath, "test", "-t", "town"], made)).toMatch(/diverged.*--game hard\.js.*1 fail/s);
});

test("with no Bun, each fixture still has a fresh process", async () => {
  const made = await leakyProject("node:test", NAMED);
  const output = outputOf(ON_NODE, { ...made, env: { PATH: made.dir } });
  expect(output).toMatch(/FAIL \S*1-shop\.replay\.json\s+diverged at tick 1.*pass 1\s+# fail 1/s);
  expect(output).not.toContain("share this process");
});

test("a game that no other process can import runs in the test's, and it says so", async () => {
  const made = await leakyProject("node:test", 'import { all } from "./all.js"; const [game] = all;', {
    "all.js": 'import { makeGame } from "./rules.js"; export const all = [makeGame(1)];',
  });
  const output = outputOf(ON_NODE, { ...made, env: { PATH: made.dir } });
  expect(output).toMatch(/share this process.*all\.js does not export.*pass 2/s);
});

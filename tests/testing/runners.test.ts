import { expect, test } from "bun:test";
import { cpSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { coinsFiles, ROOT, useProjects } from "../support/project.ts";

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

function runSuite(runner, command) {
  const made = project({
    ...coinsFiles(),
    "package.json": '{ "type": "module" }',
    "scene.json": '{ "entities": [{ "components": { "Position": { "x": 40 }, "Coin": { "points": 10 } } }] }',
    "game.test.ts": suite(runner),
  });
  // A copy, as an install makes: runners treat a linked package as the project's own source.
  const installed = made.path("node_modules/ticktape");
  rmSync(installed);
  for (const name of ["package.json", "dist", "src", "tools"])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(installed, "node_modules"), "junction");
  symlinkSync(join(ROOT, "node_modules/vitest"), made.path("node_modules/vitest"), "junction");
  const { stdout, stderr } = Bun.spawnSync(command, { cwd: made.dir, env: made.env });
  const output = `${stdout}${stderr}`;
  expect(output).toMatch(/seed 1, at tick 3, with no outcome; the last events:\s+tick 1 +coin/);
  expect(made.run("verify", "saved.replay.json").code).toBe(0);
  return output;
}

test("the harness works under Vitest on Node", () => {
  expect(runSuite("vitest", ["node", join(ROOT, "node_modules/vitest/vitest.mjs"), "run"])).toContain(
    "1 failed | 2 passed",
  );
});

test("a failed expect under bun test shows the last events", () => {
  expect(runSuite("bun:test", [process.execPath, "test"])).toMatch(/2 pass\s+1 fail/);
});

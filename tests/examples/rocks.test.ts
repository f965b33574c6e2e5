/** An ordinary game gets a fixture as its page, or from an adapter alone: the rocks example, and the game in the guide. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { testIn } from "../support/browsers.ts";
import { ROOT, useProjects } from "../support/project.ts";

const makeProject = useProjects();
const text = (name) => readFileSync(join(ROOT, name), "utf8");
const rocksFiles = (...patterns) =>
  Object.fromEntries(
    globSync(patterns, { cwd: join(ROOT, "examples/rocks") }).map((name) => [name, text(`examples/rocks/${name}`)]),
  );

test("the game's own files never name ticktape, and its page builds from them alone", async () => {
  const own = rocksFiles("index.html", "src/**");
  expect(Object.keys(own)).toContain("src/rocks.ts");
  expect(Object.keys(own).filter((name) => /ticktape/i.test(own[name]))).toEqual([]);
  const { success } = await Bun.build({ entrypoints: [makeProject(own).path("index.html")] });
  expect(success).toBe(true);
});

testIn("chromium")("the page's fixture needs no adapter and no config, and a change to steering fails it", () => {
  const fixture = "fixtures/replays/rocks-page.replay.json";
  const project = makeProject({ ...rocksFiles("index.html", "src/**"), [fixture]: text(fixture) });
  project.edit("src/main.ts", 'left: keys.has("ArrowLeft")', "left: false");
  expect(project.json("verify", "--game", "index.html")).toMatchObject({ code: 1, results: [{ tick: 51 }] });
});

test("a change to the game's own code fails the fixture, at a path in its objects", () => {
  const fixture = "fixtures/replays/rocks-win.replay.json";
  const project = makeProject({ ...rocksFiles("game.ts", "src/**"), [fixture]: text(fixture) });
  expect(project.run("verify", "--game", "game.ts").code).toBe(0);
  project.edit("src/rocks.ts", "this.spin * dt", "this.spin * dt * 2");
  const { code, out } = project.run("verify", "--game", "game.ts");
  expect(code).toBe(1);
  expect(out).toMatch(/Space\.rocks\[\d+\]\.angle/);
});

test("the guide's files and commands work as printed, without saves and then with them", () => {
  const guide = text("docs/existing-game.md");
  const blocks = [...guide.matchAll(/^```js\n(?:\/\/ (\S+\.js)\n)?(.*?)^```$/gms)];
  const project = makeProject(
    Object.fromEntries(blocks.filter(([, name]) => name).map(([, name, code]) => [name, code])),
  );
  const passes = (...args) => expect(project.run(...args)).toMatchObject({ code: 0 });

  const [, ...commands] = [...guide.matchAll(/^bunx ticktape (.+)$/gm)].map(([, line]) => line.split(" "));
  expect(commands.map(([name]) => name)).toEqual(["record", "check", "verify", "audit"]);
  for (const command of commands) passes(...command);

  const [, , withSaves] = blocks.find(([, , code]) => code.includes("load:"));
  project.write("adapter.js", project.read("adapter.js").replace(/^export const Run.*?^}\);\n/ms, withSaves));
  expect(project.read("adapter.js")).toContain("load:");
  passes("audit");

  project.edit("src/hopper.js", "200", "210");
  expect(project.run("verify")).toMatchObject({ code: 1, out: expect.stringContaining("Run.speed") });
});

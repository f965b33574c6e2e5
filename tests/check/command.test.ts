import { expect, test } from "bun:test";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CLI, ROOT, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";

const project = useProjects();
const CLOCK = "export const now = () => Date.now();\n";
const places = ({ findings }) => findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`);

test("with no config it reads every kind of source under src, and spares the quarantine all but Math.random", () => {
  const kinds = ["cjs", "js", "jsx", "mjs", "mts", "ts", "tsx"];
  const files = Object.fromEntries(kinds.map((kind) => [`src/a.${kind}`, "Date.now();"]));
  const report = project({
    ...files,
    "src/pixi/draw.ts": `import "pixi.js";\n${CLOCK}Math.random();`,
    "src/pixi-ish.ts": CLOCK,
    "src/a.test.ts": CLOCK,
    "src/throws.ts": "throw new Error();",
    "build.ts": CLOCK,
  }).json("check");
  expect(report.code).toBe(1);
  expect(places(report)).toEqual([
    ...kinds.map((kind) => `src/a.${kind}:1 global`),
    "src/pixi-ish.ts:1 global",
    "src/pixi/draw.ts:3 math-random",
  ]);
});

test("it follows imports from a game, through tsconfig paths, and shows the chain", () => {
  const game = project({
    "ticktape.config.ts":
      'export default { games: [{ module: "game/main.ts" }], check: { simulation: ["game"], quarantine: ["view"] } };',
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@lib/*": ["./lib/*"], "@view": ["./view/index.ts"] } } }',
    "game/main.ts": 'import "@lib/a";\nimport "@view";\nimport type { T } from "../lib/types.ts";',
    "lib/a.ts": 'export * from "./b.js";',
    "lib/b.ts": `import "./a";\n${CLOCK}`,
    "lib/types.ts": CLOCK,
    "view/index.ts": `import "../lib/types.ts";\n${CLOCK}`,
  });
  expect(places(game.json("check"))).toEqual(["game/main.ts:2 import", "lib/b.ts:2 global"]);
  expect(game.run("check").out).toMatch(
    /lib\/b\.ts:2:\d+ {2}global[\s\S]*> 2 \| export const now[\s\S]*\^{4}[\s\S]*instead: [\s\S]*game\/main\.ts > lib\/a\.ts > lib\/b\.ts/,
  );
});

test("a file that does not parse is reported with its position, and the others are still checked", () => {
  const report = project({ "src/a.ts": "\nconst = 1;", "src/b.ts": CLOCK }).json("check");
  expect(report.code).toBe(2);
  expect(places(report)).toEqual(["src/a.ts:2 parse-error", "src/b.ts:1 global"]);
});

test("it reads a workspace package that has only `module`, or a `node` export", () => {
  const game = project({
    "src/a.ts": 'import "old";\nimport "server";',
    "packages/old/package.json": '{ "module": "esm.js" }',
    "packages/old/esm.js": CLOCK,
    "packages/server/package.json": '{ "exports": { "node": "./node.js", "default": "./pure.js" } }',
    "packages/server/node.js": CLOCK,
    "packages/server/pure.js": "",
  });
  for (const name of ["old", "server"]) symlinkSync(game.path(`packages/${name}`), game.path(`node_modules/${name}`));
  expect(places(game.json("check"))).toEqual(["packages/old/esm.js:1 global", "packages/server/node.js:1 global"]);
});

test("an import that leads nowhere or is computed fails the check, unless it is waived or never runs", () => {
  const report = project({
    "src/a.ts": `import "./gone.ts";
      import "not-installed";
      export const load = (name) => import(name);
      export const level = (name) => require("./levels/" + name);
      import "./generated.ts"; // ticktape-allow unresolved-import: only constants
      import type { T } from "./types";
      import "./level.json"; import "ticktape"; import "installed";`,
    "src/level.json": "{}",
    "src/pixi/draw.ts": 'import "virtual:sprites";',
    "node_modules/installed/index.js": CLOCK,
  }).json("check");
  expect(report.code).toBe(1);
  const unresolved = [1, 2, 3, 4].map((line) => `src/a.ts:${line} unresolved-import`);
  expect(places(report)).toEqual([...unresolved, "src/a.ts:7 unknown-package"]);
});

test("a link that is broken or loops is reported where source could be, and the rest is still checked", () => {
  const game = project({
    "ticktape.config.ts": 'export default { check: { ignore: ["src/vendor"] } };',
    "src/a.ts": CLOCK,
  });
  symlinkSync("loop", game.path("src/loop"));
  for (const name of ["src/b.ts", "src/vendor", "src/.#a.ts", "src/art.png", "src/a.test.ts", "result"]) {
    symlinkSync("gone", game.path(name));
  }
  const report = game.json("check");
  expect(report).toMatchObject({ code: 2, files: 1 });
  expect(places(report)).toEqual(["src/a.ts:1 global", "src/b.ts:1 unreadable", "src/loop:1 unreadable"]);
  expect(game.run("check", "src").out).toMatch(/src\/loop:1:1 {2}unreadable\n.*ELOOP/);
});

testWith("modes")("a locked folder or file is reported, if it is in a zone", () => {
  const game = project({ "src/a.ts": "", "src/b.ts": "", "src/locked/c.ts": "", "database/d": "" });
  const locked = ["src/b.ts", "src/locked", "database"].map(game.path);
  // Root reads anything, until it gives up the capabilities that let it.
  const asUser = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  for (const path of locked) chmodSync(path, 0);
  const { exitCode, stdout } = Bun.spawnSync([...asUser, process.execPath, CLI, "check", "--json"], {
    cwd: game.dir,
    env: game.env,
  });
  for (const path of locked) chmodSync(path, 0o700);
  expect(places(JSON.parse(stdout.toString()))).toEqual(["src/b.ts:1 unreadable", "src/locked:1 unreadable"]);
  expect(exitCode).toBe(2);
});

test.each(["src/pixi", "vendor"])("a game's module is simulation code even in %s", (folder) => {
  const game = project({
    "ticktape.config.js": `export default { games: [{ module: "${folder}/game.ts" }], check: { ignore: ["vendor"] } };`,
    [`${folder}/game.ts`]: `import "../lib.ts";\n${CLOCK}`,
    [join(folder, "../lib.ts")]: CLOCK,
    "src/pixi/draw.ts": CLOCK,
  });
  expect(places(game.json("check"))).toEqual([`${folder}/game.ts:2 global`, `${join(folder, "../lib.ts")}:1 global`]);
});

test("a game's module that is missing, is a folder or does not parse is an error", () => {
  const game = project({ "ticktape.config.ts": 'export default { games: [{ module: "game.ts" }] };', "src/a.ts": "" });
  expect(game.run("check")).toMatchObject({ code: 2, err: expect.stringContaining("cannot find the game, game.ts") });
  expect(game.run("check", "--game", "src").code).toBe(2);
  game.write("game.ts", "const = 1;");
  expect(game.run("check")).toMatchObject({ code: 2, out: expect.stringContaining("game.ts:1:7  parse-error") });
});

test("finding nothing to check is an error", () => {
  expect(project().json("check")).toMatchObject({ code: 2, findings: [] });
  expect(project({ "src/a.ts": "" }).run("check", "sorce").code).toBe(2);
});

test("it lists waivers, and prints annotations and SARIF", () => {
  const game = project({ "src/a, b.ts": `${CLOCK}Date.now(); // ticktape-allow global: only logged` });
  expect(game.run("check", "--waivers").out).toMatch(/src\/a, b\.ts:2 +global +only logged/);
  expect(game.run("check", "--format", "github").out).toStartWith("::error file=src/a%2C b.ts,line=1,col=26,");
  const [run] = JSON.parse(game.run("check", "--format", "sarif").out).runs;
  expect(run.results).toMatchObject([
    { ruleId: "global", locations: [{ physicalLocation: { artifactLocation: { uri: "src/a%2C%20b.ts" } } }] },
  ]);
});

test("the gate runs the same check, with no-throw where the config turns it on", () => {
  const game = project({
    "ticktape.config.ts": 'export default { check: { rules: { "no-throw": true } } };',
    "src/a.ts": "throw 1;",
  });
  const { exitCode, stdout } = Bun.spawnSync([process.execPath, join(ROOT, "tools/no-throws.ts")], {
    cwd: game.dir,
    env: game.env,
  });
  expect([exitCode, stdout.toString()]).toEqual([1, expect.stringContaining("src/a.ts:1:1  no-throw")]);
});

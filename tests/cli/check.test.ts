import { expect, test } from "bun:test";
import { join } from "node:path";
import { ROOT, useProjects } from "../support/project.ts";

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

import { expect, test } from "bun:test";
import { relative } from "node:path";
import parser from "@typescript-eslint/parser";
import { ESLint } from "eslint";
import ticktape from "ticktape/eslint";
import { useProjects } from "../support/project.ts";

const project = useProjects();

async function lint(cwd, config) {
  const overrideConfig = [{ files: ["**/*.ts"], languageOptions: { parser } }, config];
  const results = await new ESLint({ cwd, overrideConfigFile: true, overrideConfig }).lintFiles(["."]);
  return results
    .flatMap(({ filePath, messages }) =>
      messages.map((m) => `${relative(cwd, filePath)}:${m.line}:${m.column} ${m.ruleId}`),
    )
    .sort();
}

test("real ESLint reports what the command reports, at the same places", async () => {
  const game = project({
    "src/a.ts":
      'import "./pixi/draw.ts";\nlet id = 0;\nexport const next = (m: Math = Math) => id++ + m.sin(Date.now());',
    "src/b.js":
      "// ticktape-allow global\n[1].sort((a, b) => a > b);\nDate.now(); // ticktape-allow global: logged\nthrow 1;",
    "src/pixi/draw.ts": "Date.now(); Math.random();",
    "src/notes.json": "{}",
    "script.js": "Date.now();",
  });
  const expected = game.json("check").findings.map((f) => `${f.file}:${f.line}:${f.column} ticktape/${f.rule}`);
  expect(expected).toHaveLength(7);
  expect(await lint(game.dir, ticktape.configs.recommended)).toEqual(expected.sort());
});

test("it takes the zones and rules of the config", async () => {
  const game = project({ "logic/a.js": "throw 1;", "logic/view/b.js": "Date.now();", "src/c.js": "Date.now();" });
  const config = ticktape.config({ simulation: ["logic"], quarantine: ["logic/view"], rules: { "no-throw": true } });
  expect(await lint(game.dir, config)).toEqual(["logic/a.js:1:1 ticktape/no-throw"]);
});

test("it allows what ticktape/portable replaces, in the files that it is told of", async () => {
  const code = "export const roll = () => Math.random();";
  const game = project({ "src/old/a.js": code, "src/b.js": code });
  expect(await lint(game.dir, ticktape.config({ portable: ["src/old"] }))).toEqual([
    "src/b.js:1:27 ticktape/math-random",
  ]);
});

test("zones are relative to ESLint's config, wherever it runs", async () => {
  const game = project({
    "one/eslint.config.mjs": `import ticktape from "ticktape/eslint";
      export default [ticktape.config({ quarantine: ["src/view"] })];`,
    "one/src/a.js": "Date.now();",
    "one/src/view/b.js": "Date.now();",
  });
  for (const cwd of [game.dir, game.path("one/src")]) {
    const results = await new ESLint({ cwd }).lintFiles([game.path("one/src")]);
    expect(results.filter(({ errorCount }) => errorCount > 0).map(({ filePath }) => filePath)).toEqual([
      game.path("one/src/a.js"),
    ]);
  }
});

import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { checkLines } from "../../tools/check/report.ts";
import { checkWithSuppressions, SUPPRESSIONS_FILE as FILE } from "../../tools/check/suppressions.ts";
import { NO_GAME, Runner } from "../../tools/host/runner/runner.ts";
import checkTask from "../../tools/mcp/tools/check-task.ts";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const CLOCK = "Date.now();\n";
const projectAt = (root) => ({ root, games: [], fixtures: root, config: {} });
const check = ({ dir }, paths = [], options = {}) =>
  checkWithSuppressions(
    projectAt(dir),
    paths.map((path) => join(dir, path)),
    options,
  );
const rules = ({ findings }) => findings.map(({ rule }) => rule);
const names = (game) => Object.keys(JSON.parse(game.read(FILE)));

function suppressed(files) {
  const game = project(files);
  check(game, [], { suppressAll: true });
  return game;
}

test("the command suppresses, says so, and prunes", () => {
  const game = project({ "src/a.ts": CLOCK.repeat(2) });
  expect(game.run("check", "--suppress-all")).toMatchObject({ code: 0, out: expect.stringContaining("2 suppressed") });
  game.write("src/a.ts", CLOCK);
  expect(game.json("check", "--prune-suppressions")).toMatchObject({ code: 0, suppressed: 1 });
  expect(JSON.parse(game.read(FILE))).toEqual({ "src/a.ts": { global: { count: 1 } } });
});

test("new findings fail, even while pruning, and so does a spare count", () => {
  const game = suppressed({ "src/a.ts": CLOCK, "src/b.ts": CLOCK });
  game.write("src/a.ts", CLOCK.repeat(2));
  game.write("src/b.ts", "Math.random();");
  expect(rules(check(game))).toEqual(["global", "global", "math-random", "waiver"]);
  const report = check(game, [], { pruneSuppressions: true });
  expect(rules(report)).toEqual(["global", "global", "math-random"]);
  expect(checkLines(report).join("\n")).toMatch(
    /by rule\n {2}2 {2}global\n {2}1 {2}math-random\n\nby file\n {2}2 .*a\.ts\n/,
  );
});

test("files that were not checked keep their counts", () => {
  const game = suppressed({ "src/a.ts": 'import "../lib/c.ts";', "src/b.ts": CLOCK, "lib/c.ts": CLOCK });
  game.write("src/a.ts", "");
  rmSync(game.path("src/b.ts"));
  expect(rules(check(game, ["src/a.ts"]))).toEqual([]);
  check(game, ["src/a.ts"], { suppressAll: true });
  expect(names(game)).toEqual(["lib/c.ts", "src/b.ts"]);
  check(game, [], { pruneSuppressions: true });
  expect(names(game)).toEqual(["lib/c.ts"]);
  game.write("lib/c.ts", "");
  check(game, [], { pruneSuppressions: true });
  expect(names(game)).toEqual([]);
});

test("a package stays suppressed whichever file imports it", () => {
  const use = (name) => `import { run } from "${name}";\nexport const step = () => run();`;
  const game = suppressed({ "src/b.ts": use("one"), "node_modules/one/index.js": "", "node_modules/two/index.js": "" });
  game.write("src/a.ts", use("one"));
  for (const paths of [[], ["src/b.ts"]]) expect(check(game, paths)).toMatchObject({ findings: [], suppressed: 1 });
  game.write("src/a.ts", use("two"));
  game.write("src/b.ts", "");
  expect(rules(check(game))).toEqual(["unknown-package", "waiver"]);
});

test("a file that does not parse is neither suppressed nor pruned", () => {
  const game = suppressed({ "src/a.ts": CLOCK });
  game.write("src/a.ts", "const = 1;");
  expect(rules(check(game, [], { suppressAll: true }))).toEqual(["parse-error"]);
  expect(names(game)).toEqual(["src/a.ts"]);
});

test("a file with a BOM, CRLF and tabs is read, and left as it is", () => {
  const text = `\uFEFF${JSON.stringify({ "src/a.ts": { global: { count: 1 } } }, null, "\t").replaceAll("\n", "\r\n")}`;
  const game = project({ "src/a.ts": CLOCK, [FILE]: text });
  expect(check(game, [], { suppressAll: true })).toMatchObject({ findings: [], suppressed: 1 });
  expect(game.read(FILE)).toBe(text);
});

test.each([
  ["", "the file is empty"],
  ["<<<<<<< HEAD", "the file has merge conflict markers"],
  ['{\n  "a.ts": {},\n}', "the file is not JSON, or is cut short, at line 3, column 1"],
  ["[]", "expected record"],
  ['{"a.ts":{"global":{"count":-1}}}', '["a.ts"].global.count'],
])("the damaged file %j is an error that names the cause", (text, cause) => {
  const game = project({ "src/a.ts": CLOCK, [FILE]: text });
  expect(() => check(game, [], { suppressAll: true })).toThrow(`${FILE}: `);
  expect(() => check(game, [])).toThrow(cause);
  expect(game.read(FILE)).toBe(text);
});

test("the MCP tool follows the file", async () => {
  const { dir } = suppressed({ "src/a.ts": CLOCK });
  const { value } = await new Runner({ timeoutSeconds: 60 }).call(checkTask, NO_GAME, {
    project: projectAt(dir),
    paths: [],
  });
  expect(value).toMatchObject({ findings: [], suppressed: 1 });
});

import { expect, test } from "bun:test";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { buildOfGames } from "ticktape/build";
import { globSync } from "tinyglobby";
import { CLI, coinsFiles, projectIn, ROOT, useProjects } from "../support/project.ts";
import { testWith } from "../support/systems.ts";

const project = useProjects();
const SPEC = "git+https://example.com/ticktape.git";
const MANIFEST = { "package.json": JSON.stringify({ dependencies: { ticktape: SPEC } }) };

const contents = ({ dir, read }) =>
  Object.fromEntries(
    globSync("**", { cwd: dir, dot: true, ignore: ["node_modules"] }).map((name) => [name, read(name)]),
  );
const bun = ({ dir, env }, ...args) => Bun.spawnSync([process.execPath, ...args], { cwd: dir, env });
const specIn = (folder, path) => JSON.parse(folder.read(path)).dependencies.ticktape;

function expectGreen(folder) {
  for (const name of ["check", "verify", "audit"]) expect(folder.run(name)).toMatchObject({ code: 0 });
}

test("a new project passes its checks and tests, with a win that a change breaks", async () => {
  const parent = project(MANIFEST);
  symlinkSync(join(ROOT, "node_modules/pixi.js"), parent.path("node_modules/pixi.js"), "junction");
  expect(parent.json("init", "new").next).toEqual([
    "cd new",
    "bun install",
    "bun run check:determinism",
    "bun run dev",
  ]);
  const game = projectIn(parent.path("new"));
  expect(specIn(game, "package.json")).toBe(SPEC);
  expectGreen(game);
  expect(bun(game, "test").stderr.toString()).toMatch(/ 3 pass\s+0 fail/);
  expect(game.run("verify").out).toContain("a win");
  expect(game.json("update").results).toMatchObject([{ status: "unchanged" }]);
  expect(bun(game, "run", "build").exitCode).toBe(0);
  const [script] = globSync("dist/*.js", { cwd: game.dir });
  expect(game.read(script)).toContain(await buildOfGames(game.dir));
  game.edit("src/game.ts", "FALL_SPEED = 70", "FALL_SPEED = 71");
  expect(game.json("verify")).toMatchObject({ code: 1, results: [{ tick: 61 }] });
});

test("a parent's relative path still leads to the same tarball", () => {
  const parent = project({ "package.json": '{"devDependencies":{"ticktape":"./t.tgz"}}', "t.tgz": "" });
  expect(parent.run("init", "a/b").out).toContain("For CI");
  expect(specIn(parent, "a/b/package.json")).toBe("file:../../t.tgz");
});

test("a second run changes nothing", () => {
  const game = project(MANIFEST);
  game.run("init");
  const before = contents(game);
  expect(game.json("init")).toMatchObject({ code: 0, created: [], extended: [] });
  expect(contents(game)).toEqual(before);
});

test("package.json and .gitignore keep their text, and gain lines in their own style", () => {
  const head = '\uFEFF{\r\n\t"files": ["a", "b"],\r\n\t"n": 1.0,\r\n\t"scripts": {\r\n\t\t"dev": "vite"';
  const tail = `\r\n\t},\r\n\t"devDependencies": {\r\n\t\t"ticktape": "${SPEC}"`;
  const game = project({ "package.json": `${head}${tail}\r\n\t}\r\n}`, ".gitignore": "/node_modules\r\n.env" });
  expect(game.json("init").next).toContain("bun run ticktape dev");
  const text = game.read("package.json");
  expect(text).toStartWith(`${head},\r\n\t\t"check:determinism"`);
  expect(text).toContain(tail);
  expect(text).not.toMatch(/[^\r]\n|\n /);
  expect(Object.keys(JSON.parse(text.slice(1)).dependencies)).toEqual(["pixi.js"]);
  expect(game.read(".gitignore")).toBe("/node_modules\r\n.env\r\nfailures/\r\ndist/\r\n");
});

test(".gitattributes keeps its own rules in force, and gains those for levels and replays", () => {
  const own = "*.bat eol=crlf\r\n*.dat -text";
  const game = project({ ...MANIFEST, ...coinsFiles(), ".gitattributes": `\uFEFF${own}` });
  expect(game.json("init").extended).toContain(".gitattributes");
  expect(game.read(".gitattributes")).toEndWith(`\r\n${own}`);
  const git = (...args) => Bun.spawnSync(["git", ...args], { cwd: game.dir }).stdout.toString();
  git("init");
  const attributes = git("check-attr", "--all", "a.bat", "a.dat", "level.txt", "f/a.replay.json");
  for (const line of ["a.bat: eol: crlf", "a.dat: text: unset", "level.txt: eol: lf", "a.replay.json: merge: binary"])
    expect(attributes).toContain(line);
});

testWith("sh")("the workflow's step fills the job summary, and fails as verify does", () => {
  const game = project({ ...MANIFEST, ...coinsFiles() });
  game.run("init");
  const { steps } = Bun.YAML.parse(game.read(".github/workflows/determinism.yml")).jobs.determinism;
  const line = steps.find(({ run }) => run?.includes("SUMMARY")).run.replace("bun run ticktape", '"$0" "$1"');
  game.edit("game.ts", "SPEED = 80", "SPEED = 81");
  const env = { ...game.env, GITHUB_STEP_SUMMARY: "summary.md" };
  expect(Bun.spawnSync(["sh", "-c", line, process.execPath, CLI], { cwd: game.dir, env }).exitCode).toBe(1);
  expect(game.read("summary.md")).toMatch(/^\| .*coins-win/m);
});

test.each(["src/game.ts", "src/menu.ts", "index.html"])("the starter keeps apart from an existing %s", (name) => {
  const own = { [name]: "document.title = String(Math.random());", "tsconfig.json": "{}" };
  const game = project({ ...MANIFEST, ...own });
  expect(game.json("init").created).toContain("starfall/src/game.ts");
  expect(contents(game)).toMatchObject(own);
  expectGreen(game);
});

test("a project with a config gets scripts and CI, and no second game", () => {
  const game = project({ ...MANIFEST, ...coinsFiles() });
  expect(game.json("init").created).toEqual([".gitattributes", ".github/workflows/determinism.yml", ".gitignore"]);
  expect(contents(game)).toMatchObject(coinsFiles());
  expectGreen(game);
});

test.each([
  [{ "package.json": "{ oops" }, "package.json: the file is not JSON, or is cut short, at line 1, column 3"],
  [{ "package.json": "" }, "package.json: the file is empty"],
  [{ "package.json": "{\n<<<<<<< HEAD\n" }, "package.json: the file has merge conflict markers"],
  [{ "package.json": "[]" }, "package.json must hold an object"],
  [{ "package.json": '{"scripts":null}' }, '"scripts"'],
  [{ ...MANIFEST, ".github": "" }, ".github is a file"],
  [{ ...MANIFEST, "src/a.ts": "", "starfall/src/a.ts": "" }, "code of its own"],
])("%j is refused before anything is written", (files, reason) => {
  const game = project(files);
  expect(game.run("init")).toMatchObject({ code: 2, err: expect.stringContaining(reason) });
  expect(contents(game)).toEqual(files);
});

test.each([
  ["latin1", "", "is not UTF-8 text"],
  ["utf16le", "\uFEFF", "is UTF-16 text"],
])("a package.json in %s is refused, and keeps its bytes", (encoding, mark, reason) => {
  const bytes = Buffer.from(`${mark}{ "author": "Zoë" }`, encoding);
  const game = project({ "package.json": bytes });
  expect(game.run("init")).toMatchObject({ code: 2, err: expect.stringContaining(`package.json: the file ${reason}`) });
  expect(readFileSync(game.path("package.json"))).toEqual(bytes);
  expect(game.has(".gitignore")).toBe(false);
});

test("an odd folder name stays text", () => {
  const parent = project(MANIFEST);
  const name = "Zoë's $(game) [1]";
  expect(parent.json("init", name).next[0]).toBe(
    process.platform === "win32" ? "cd 'Zoë''s $(game) [1]'" : "cd 'Zoë'\\''s $(game) [1]'",
  );
  expect(JSON.parse(parent.read(`${name}/package.json`)).name).toBe("zo-s-game-1");
  expectGreen(projectIn(parent.path(name)));
});

test.each([
  [SPEC, undefined, ["ticktape"]],
  ["github:someone/ticktape#main", ["sharp"], ["sharp", "ticktape"]],
  [SPEC, [], ["ticktape"]],
  ["./vendor/ticktape.tgz", undefined, undefined],
])("with %s and the trusted list %j, Bun may build what needs it", (ticktape, trustedDependencies, wanted) => {
  const game = project({ "package.json": JSON.stringify({ dependencies: { ticktape }, trustedDependencies }) });
  expect(game.run("init").code).toBe(0);
  expect(JSON.parse(game.read("package.json")).trustedDependencies).toEqual(wanted);
});

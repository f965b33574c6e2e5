import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { resolveImport } from "../../../tools/check/analysis/resolve-import.ts";
import { useProjects } from "../../support/project.ts";

const project = useProjects();
const ENDINGS = ["tsx", "jsx", "mts", "ts", "mjs", "js", "cts", "cjs", "json"];

/** Each has a.js and b.js. */
const PACKAGES = {
  "only-module": { module: "a.js" },
  "module-and-index": { module: "a.js" },
  "module-and-main": { module: "a.js", main: "b.js" },
  "lost-main": { module: "a.js", main: "gone.js" },
  jsnext: { "jsnext:main": "a.js" },
  unbuilt: { exports: "./c.js" },
  "unbuilt-main": { main: "c.js" },
  ...Object.fromEntries(
    ["bun", "node", "node-addons", "module-sync", "module", "browser", "import", "require"].map((condition) => [
      `if-${condition}`,
      { exports: { [condition]: "./a.js", default: "./b.js" } },
    ]),
  ),
};

test("every import leads where Bun says that it does", () => {
  const game = project({
    "package.json": '{ "imports": { "#own": "./lib/own.ts" } }',
    "tsconfig.json": '{ "include": ["elsewhere"], "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
    "lib/own.ts": "",
    "lib/folder/index.ts": "",
    "packages/module-and-index/index.js": "",
  });
  const specifiers = ["#own", "@/own", "./lib/folder", "./lib/own.ts?v=1", `file://${game.path("lib/own.ts")}`];
  specifiers.push("./gone", "gone", ...Object.keys(PACKAGES));
  for (const [name, manifest] of Object.entries(PACKAGES)) {
    game.write(`packages/${name}/package.json`, JSON.stringify(manifest));
    for (const file of ["a.js", "b.js", "c.ts"]) game.write(`packages/${name}/${file}`, "");
    symlinkSync(game.path(`packages/${name}`), game.path(`node_modules/${name}`), "junction");
  }
  for (const first of ENDINGS) {
    for (const second of ENDINGS) {
      const stem = `./pairs/${first}-${second}`;
      for (const ending of [first, second]) game.write(`${stem}.${ending}`, "");
      specifiers.push(...["", ".js", ".jsx", ".mjs", ".cjs"].map((ending) => stem + ending));
      for (const name of ["installed", "unbuilt-main"]) {
        const file = `${name}/${first}-${second}`;
        for (const ending of [first, second]) game.write(`node_modules/${file}.${ending}`, "");
        specifiers.push(file, `${file}.js`);
      }
    }
  }
  game.write(
    "ask.ts",
    `const ways = [(name) => Bun.resolveSync(name, import.meta.dir), (name) => require.resolve(name)];
    const answer = (way, name) => { try { return way(name).split("?")[0]; } catch { return null; } };
    console.log(JSON.stringify(${JSON.stringify(specifiers)}.map((name) => [name, ...ways.map((way) => answer(way, name))])));`,
  );
  const { stdout } = Bun.spawnSync([process.execPath, "--no-install", "ask.ts"], { cwd: game.dir });
  const ours = specifiers.map((name) => [
    name,
    ...["import", "require"].map((loader) => resolveImport(game.path("ask.ts"), name, loader) ?? null),
  ]);
  expect(ours).toEqual(JSON.parse(stdout.toString()));
});

test("a jsconfig's paths count, and a tsconfig that extends a missing package hides no file", () => {
  const { path } = project({
    "js/jsconfig.json": '{ "compilerOptions": { "paths": { "@b": ["./b.js"] } } }',
    "js/b.js": "",
    "ts/tsconfig.json": '{ "extends": "not-installed" }',
    "ts/b.ts": "",
  });
  expect(resolveImport(path("js/a.js"), "@b", "import")).toBe(path("js/b.js"));
  expect(resolveImport(path("ts/a.ts"), "./b", "import")).toBe(path("ts/b.ts"));
});

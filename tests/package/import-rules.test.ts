import { expect, test } from "bun:test";
import { join } from "node:path";
import config from "../../.dependency-cruiser.js";
import { ROOT, useProjects } from "../support/project.ts";

const makeProject = useProjects();

/** Every import here is allowed. */
const SOUND = [
  ["src/core/index.ts", "src/core/store/table.ts"],
  ["src/core/store/table.ts", "src/core/kernel/hash.ts"],
  ["src/replay/index.ts", "src/core/internal.ts"],
  ["src/pixi/draw/index.ts", "src/pixi/host/overlay/index.ts"],
  ["src/pixi/draw/index.ts", "pixi.js"],
  ["tools/cli/main.ts", "tools/new/command.ts"],
  ["tools/cli/main.ts", "package.json"],
  ["tools/mcp/work.ts", "tools/check/report.ts"],
  ["tools/new/command.ts", "tools/host/files/read.ts"],
  ["tools/init/template/src/pixi/art.ts", "tools/init/template/src/game.ts"],
  ["tools/init/template/src/pixi/art.ts", "pixi.js"],
  ["tools/init/template/src/game.ts", "src/core/index.ts"],
  ["examples/toy/game.ts", "src/core/index.ts"],
  ["examples/toy/game.ts", "pixi.js"],
];

const BROKEN = [
  ["no-import-from-ancestor", "tools/new/page/ui/app.ts", "tools/new/work.ts"],
  ["host-imports-no-command", "tools/host/pages/serve.ts", "tools/other/work.ts"],
  ["commands-share-through-host", "tools/new/work.ts", "tools/other/work.ts"],
  ["commands-share-through-host", "tools/mcp/work.ts", "tools/other/work.ts"],
  ["src-imports-no-tool", "src/bots/play.ts", "tools/other/work.ts"],
  ["enter-layer-by-entry-point", "tools/new/work.ts", "src/core/kernel/hash.ts"],
  ["enter-layer-by-entry-point", "src/pixi/draw/mount.ts", "src/pixi/host/overlay/styles.ts"],
  ["layers-import-downward", "src/replay/record.ts", "src/bots/index.ts"],
  ["only-cli-imports-commands", "tools/new/work.ts", "tools/other/command.ts"],
  ["only-draw-imports-pixi", "src/pixi/host/slots.ts", "pixi.js"],
  ["only-draw-imports-pixi", "tools/new/work.ts", "pixi.js"],
  ["games-use-public-entry-points", "examples/toy/game.ts", "src/core/internal.ts"],
  ["games-use-public-entry-points", "tools/init/template/src/game.ts", "src/core/internal.ts"],
  ["kernel-knows-no-entities", "src/core/kernel/state.ts", "src/core/store/table.ts"],
  ["no-unresolved-import", "tools/new/work.ts", "absent"],
];

const FORMS = {
  "an import": (path) => `import "${path}";`,
  "a type import": (path) => `import type { T } from "${path}";`,
  "a re-export": (path) => `export type { T } from "${path}";`,
  "a dynamic import": (path) => `await import("${path}");`,
  "an import inside a type": (path) => `let value: import("${path}").T;`,
};

/** Lints a tree that has these imports, each written by `form`. */
function lint(imports, form = FORMS["an import"]) {
  const files = { "package.json": "{}", "node_modules/pixi.js/index.js": "" };
  for (const [from, to] of imports) {
    const isFile = /\.(ts|json)$/.test(to);
    if (isFile) files[to] ??= "";
    const path = isFile ? "../".repeat(from.split("/").length - 1) + to : to;
    files[from] = `${files[from] ?? ""}${form(path)}\n`;
  }
  const { dir: cwd, env } = makeProject(files);
  const { exitCode, stdout, stderr } = Bun.spawnSync([process.execPath, join(ROOT, ".ci/lint-imports.js")], {
    cwd,
    env,
  });
  return { code: exitCode, out: `${stdout}${stderr}` };
}

test("a sound tree passes", () => {
  expect(lint(SOUND)).toEqual({ code: 0, out: expect.stringContaining("no dependency violations") });
});

test("every rule has a violation planted", () => {
  expect(new Set(BROKEN.map(([rule]) => rule))).toEqual(new Set(config.forbidden.map((rule) => rule.name)));
});

test.each(Object.keys(FORMS))("each rule reports %s that breaks it", (form) => {
  const { code, out } = lint([...SOUND, ...BROKEN.map(([, from, to]) => [from, to])], FORMS[form]);
  for (const [rule, from, to] of BROKEN) expect(out).toMatch(new RegExp(`${rule}: ${from} → \\S*${to}`));
  expect(code).toBe(1);
});

test("folders in a circle are reported, though no files are, and only subfolders take part", () => {
  const circle = [
    ["tools/a/out/file.ts", "tools/b/in/file.ts"],
    ["tools/b/out/file.ts", "tools/c/in/file.ts"],
    ["tools/c/out/file.ts", "tools/a/in/file.ts"],
  ];
  const { code, out } = lint([...SOUND, ...circle], FORMS["a type import"]);
  expect(out).toContain(["no-folder-cycle: tools/a", ...circle.map((pair) => pair.join(" → "))].join("\n    "));
  expect(code).toBe(1);
});

test("a tree with nothing to read fails", () => {
  const nothing = ["src", "tools", "examples"].map((root) => [`${root}/notes.txt`, "pixi.js"]);
  expect(lint(nothing)).toEqual({ code: 1, out: expect.stringContaining("nothing-read: src") });
});

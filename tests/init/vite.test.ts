import { expect, test } from "bun:test";
import { withPlugin } from "../../tools/init/vite-config.ts";
import { coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const IMPORT = 'import ticktape from "ticktape/vite";';
const manifest = (scripts = {}) => ({
  "package.json": JSON.stringify({ scripts, dependencies: { ticktape: "github:a/b", vite: "^8" } }),
});

// What init inserts is between « and ».
test.each([
  `«${IMPORT}\n»export default {« plugins: [ticktape()] »};`,
  `// @ts-check\n«${IMPORT}\n»/** @type {object} */\nexport default { «plugins: [ticktape()], »base: "/" };`,
  `\uFEFF«${IMPORT}\r\n»export default {«\r\n\tplugins: [ticktape()],»\r\n\t// why\r\n\tbase: "/"\r\n};`,
  "import a from 'a' // why«\nimport ticktape from 'ticktape/vite'»\nexport default defineConfig({ plugins: [«ticktape(), »a()] })",
  `«${IMPORT}\r\n»export default { ...base, "plugins": [ // all«\r\n    ticktape(),»\r\n    a(), // why\r\n] };`,
  `«${IMPORT}\n»export default defineConfig(async () => ({ worker: { plugins: [] }, plugins: [«ticktape()»] }));`,
  `«${IMPORT}\n»export default defineConfig(function () { const f = () => { return {}; }; return { plugins: [«ticktape()»] }; });`,
  `«${IMPORT}\n»const config = { plugins: [«ticktape()»] } satisfies UserConfig;\nexport default config;`,
  'import tape from "ticktape/vite";\nexport default { plugins: [«tape()»] };',
])("the plugin is inserted, once, in %j", (marked) => {
  const text = marked.replace(/[«»]/g, "");
  expect(withPlugin("vite.config.ts", marked.replace(/«[^»]*»/g, ""))).toEqual({ text });
  expect(withPlugin("vite.config.ts", text)).toEqual({ text });
});

test.each([
  ["export default { ...base };", "another object"],
  ["export default { plugins: [], [key]: 1 };", "another object"],
  ["export default { plugins };", "plain list"],
  ["export default () => { if (a) return {}; return {}; };", "default export"],
  ["const c = {}; c.plugins = []; export default c;", "default export"],
  ["module.exports = {};", "default export"],
  ["const ticktape = 1; export default {};", "the name"],
  ["export default { plugins: [ };", "syntax"],
])("%j is not edited", (text, reason) => {
  expect(withPlugin("vite.config.js", text)).toEqual({ obstacle: expect.stringContaining(reason) });
});

test("a Vite project gains the plugin and a game, and keeps its page and scripts", () => {
  const app = project({ ...manifest({ dev: "vite" }), "index.html": "mine", "vite.config.mts": "export default {};" });
  const { extended, created, notes, next } = app.json("init");
  expect(extended).toContain("vite.config.mts");
  expect(app.read("vite.config.mts")).toContain("plugins: [ticktape()]");
  expect(created.filter((path) => /^src|index\.html|main\.ts/.test(path))).toEqual([]);
  const { dev, build } = JSON.parse(app.read("package.json")).scripts;
  expect([dev, build, next.at(-1)]).toEqual(["vite", undefined, "bun run dev"]);
  expect(notes.join("\n")).toMatch(/mount.*ticktape\/browser.*createSession/s);
  for (const name of ["check", "verify"]) expect(app.run(name).code).toBe(0);
  expect(app.json("init")).toMatchObject({ created: [], extended: [] });
});

test("a project with a game of its own is not told to import files that it lacks", () => {
  const config = 'export default { games: [{ module: "adapter.js" }] };';
  const notes = project({ ...manifest(), "ticktape.config.js": config, "index.html": "" })
    .json("init")
    .notes.join("\n");
  expect(notes).toContain("module in your ticktape config");
  expect(notes).not.toMatch(/(game|renderer)\.ts/);
});

test("a Vite project with no config gets one", () => {
  const app = project({ ...manifest(), ...coinsFiles(), "index.html": "" });
  expect(app.json("init").created).toContain("vite.config.mjs");
  expect(app.read("vite.config.mjs")).toBe(`${IMPORT}\n\nexport default {\n  plugins: [ticktape()],\n};\n`);
});

test.each([
  { ...manifest(), "vite.config.js": "export default { ...base };" },
  manifest({ dev: "vite --config vite/dev.mjs" }),
  manifest({ dev: "vite client" }),
])("for %j, init prints the lines to add", (files) => {
  const app = project({ ...files, ...coinsFiles() });
  const { created, extended, notes } = app.json("init");
  expect([...created, ...extended].join()).not.toContain("vite.config");
  expect(notes).toContain(`  ${IMPORT}`);
});

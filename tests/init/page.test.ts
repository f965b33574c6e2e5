import { expect, test } from "bun:test";
import { buildOfGames } from "../../tools/build/index.ts";
import { coinsFiles, useProjects } from "../support/project.ts";

const makeProject = useProjects();
const PAGE = '<script src="game.js"></script>';
const WORKFLOW = ".github/workflows/determinism.yml";
const manifest = (scripts, more = {}) => ({
  "package.json": JSON.stringify({ scripts, devDependencies: { ticktape: "^0.2.0", ...more } }),
});

test("a page is set up as it is: no starter, no check of its source, and a browser in CI", () => {
  const project = makeProject({ ...manifest({}), "index.html": PAGE });
  const { created, next } = project.json("init");
  expect(created).toEqual([".gitattributes", WORKFLOW, ".gitignore", "ticktape.config.ts"]);
  expect(project.read("ticktape.config.ts")).toContain('games: [{ page: "index.html" }]');
  expect(JSON.parse(project.read("package.json")).scripts).toEqual({
    dev: "ticktape dev",
    "check:determinism": "ticktape verify && ticktape audit",
  });
  expect(project.read(WORKFLOW)).toMatch(/google-chrome.*check:determinism/s);
  expect(next.slice(1)).toEqual([expect.stringMatching(/^bun run dev .*F8/), expect.stringContaining("check:")]);
  expect(project.json("init")).toMatchObject({ created: [], extended: [], next });
});

test("a page that Vite serves gets the plugin, and is not told to mount a game", () => {
  const scripts = { prestart: "make-assets", start: "vite --open" };
  const project = makeProject({ ...manifest(scripts, { vite: "^8" }), "index.html": PAGE });
  const { notes, next } = project.json("init");
  expect(notes.join()).not.toContain("mount");
  expect(next[1]).toStartWith("bun run start ");
  expect(project.read(WORKFLOW)).toMatch(/bun run prestart\n.*check:determinism/);
  expect(project.read("vite.config.mjs")).toContain("ticktape()");
});

test("a page that another bundler makes is built first", () => {
  const project = makeProject({ ...manifest({ build: "webpack" }), "src/index.html": "<p>", "dist/index.html": PAGE });
  expect(project.json("init").next[1]).toBe("bun run build");
  expect(project.read("ticktape.config.ts")).toContain("dist/index.html");
  expect(project.read(WORKFLOW)).toMatch(/bun run build.*check:determinism/s);
});

test("a build script may have a longer name, and the lack of one is said", () => {
  const scripts = { "build:watch": "webpack --watch", "build-dev": "webpack" };
  const project = makeProject({ ...manifest(scripts), "dist/index.html": PAGE });
  expect(project.json("init").next[1]).toBe("bun run build-dev");
  expect(project.read(WORKFLOW)).toMatch(/bun run build-dev\n.*check:determinism/);
  const bare = makeProject({ ...manifest({}), "dist/index.html": PAGE });
  expect(bare.json("init").notes.join()).toContain("Add that step to the workflow");
});

test("a page in the config leaves the games' build as it was, and has none of its own", async () => {
  const project = makeProject({ ...coinsFiles(), "index.html": PAGE });
  const build = await buildOfGames(project.dir);
  project.edit("ticktape.config.ts", "[", '[{ page: "index.html" }, ');
  expect(await buildOfGames(project.dir)).toBe(build);
  project.edit("ticktape.config.ts", ', { module: "game.ts" }', "");
  await expect(buildOfGames(project.dir)).rejects.toThrow("only pages");
});

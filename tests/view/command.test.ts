import { expect, test } from "bun:test";
import { readdirSync, rmSync } from "node:fs";
import { basename, sep } from "node:path";
import { COINS_FIXTURE, coinsFiles, ROOT, useProjects } from "../support/project.ts";
import { startView } from "./viewer.ts";

const makeProject = useProjects();

test("an export holds no path of this machine, and no Pixi for a game with no renderer", () => {
  const project = makeProject(coinsFiles());
  const { code, files } = project.json("view", COINS_FIXTURE, "--export", "site");
  expect([code, files.toSorted()]).toEqual([0, ["index.html", "page.js", "viewer.css"]]);
  for (const name of readdirSync(project.path("site"))) {
    const text = project.read(`site/${name}`);
    const unwanted = [`${ROOT.split(sep).slice(1).join("/")}/`, basename(project.dir), "node_modules", "WebGLRenderer"];
    expect(unwanted.filter((part) => text.includes(part))).toEqual([]);
  }
});

test("an export replaces its own files, and nobody else's", () => {
  const project = makeProject({ ...coinsFiles(), "site/notes.txt": "mine", "home/index.html": "mine" });
  const exportTo = (dir) => project.run("view", COINS_FIXTURE, "--export", dir);
  expect(exportTo("home")).toMatchObject({ code: 2, err: expect.stringContaining("would overwrite index.html") });
  expect([readdirSync(project.path("home")), project.read("home/index.html")]).toEqual([["index.html"], "mine"]);

  expect(exportTo("site").code).toBe(0);
  project.edit("game.ts", '"coin"', '"doubloon"');
  expect(exportTo("site").code).toBe(0);
  expect([project.read("site/page.js").includes("doubloon"), project.read("site/notes.txt")]).toEqual([true, "mine"]);
  project.write("site/viewer.css", "edited");
  expect([exportTo("site").code, project.read("site/viewer.css")]).toEqual([2, "edited"]);
});

test("an export holds the public folder as it is, but for hidden files", () => {
  const assets = { "public/art/hero.txt": "hero", "public/art/old.txt": "old", "public/.env": "secret" };
  const project = makeProject({ ...coinsFiles(), ...assets, "public/index.html": "the game's own" });
  const exportTo = (dir) => project.run("view", COINS_FIXTURE, "--export", dir);
  expect(exportTo("site").code).toBe(0);
  expect([project.has("site/art/old.txt"), project.has("site/.env")]).toEqual([true, false]);
  expect(project.read("site/index.html")).toContain("viewer.css");
  project.write("public/art/hero.txt", "heroine");
  rmSync(project.path("public/art/old.txt"));
  expect(exportTo("site").code).toBe(0);
  expect([project.read("site/art/hero.txt"), project.has("site/art/old.txt")]).toEqual(["heroine", false]);
  expect(exportTo("public/site")).toMatchObject({ code: 2, err: expect.stringContaining("the public folder") });
});

test.each([
  ["missing.replay.json", "there is no such file"],
  ["game.ts", "JSON"],
  ["other.replay.json", 'of the game "other", not "coins"'],
])("%s is refused before anything is served", (file, reason) => {
  const project = makeProject(coinsFiles());
  project.write("other.replay.json", project.read(COINS_FIXTURE).replace('"coins"', '"other"'));
  expect(project.run("view", file)).toMatchObject({ code: 2, err: expect.stringContaining(reason) });
});

test("the server has only the viewer's files, and a port in use is a clear error", async () => {
  const project = makeProject(coinsFiles());
  using server = await startView(project, COINS_FIXTURE);
  expect([(await fetch(server.url)).status, (await fetch(`${server.url}game.ts`)).status]).toEqual([200, 404]);
  const second = project.run("view", COINS_FIXTURE, "--port", new URL(server.url).port);
  expect(second).toMatchObject({ code: 2, err: expect.stringContaining("choose another with --port") });
});

test("a renderer finds the project's public assets, as it does under dev", async () => {
  const project = makeProject({ ...coinsFiles(), "public/art/big hero.txt": "hero" });
  using server = await startView(project, COINS_FIXTURE);
  expect(await (await fetch(`${server.url}art/big hero.txt`)).text()).toBe("hero");
  expect((await fetch(`${server.url}..%2Fgame.ts`)).status).toBe(404);
});

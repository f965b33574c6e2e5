import { expect, test } from "bun:test";
import { readRules } from "../../../tools/build/rules.ts";
import { bundlePage } from "../../../tools/host/pages/bundle-page.ts";
import { useProjects } from "../../support/project.ts";
import { DICE, DICE_FILES } from "../../vite/dice.ts";

const makeProject = useProjects();

test("?raw and ?url give the same in a recording and in another engine, and are not checked as code", () => {
  const project = makeProject({
    ...DICE,
    "library.js": "export const random = () => Math.random();",
    "idle.js": "export default () => [];",
  });
  expect(
    project.run("record", "--policy", "idle.js", "--seed", "1", "--ticks", "2", "--out", "run.replay.json"),
  ).toMatchObject({ code: 0 });
  const { out } = project.run("inspect", "run.replay.json", "--at", "1", "--json");
  expect(JSON.stringify(JSON.parse(out))).toContain(JSON.stringify(DICE_FILES));
  expect(project.run("audit", "run.replay.json", "--engines", "node")).toMatchObject({ code: 0 });
  expect(project.run("check", "game.js")).toMatchObject({ code: 0 });
});

test("such a file counts for the build, and is watched with the page", async () => {
  const project = makeProject({ ...DICE, "page.js": "export default console.log;" });
  const { build } = await readRules(project.dir);
  project.write("level.txt", "..");
  expect((await readRules(project.dir)).build).not.toBe(build);
  const { inputs } = await bundlePage({ page: project.path("page.js"), game: { module: project.path("game.js") } });
  expect(inputs).toContain(project.path("level.txt"));
});

test("one that is missing is named", async () => {
  const project = makeProject({ ...DICE, "game.js": 'export { default } from "./gone.txt?raw";' });
  await expect(readRules(project.dir)).rejects.toThrow(/gone\.txt\?raw.*game\.js:1/);
});

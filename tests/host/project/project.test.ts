import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { loadProject } from "../../../tools/host/project/project.ts";
import { projectIn, useProjects } from "../../support/project.ts";

const project = useProjects();
const CONFIG = '{ games: [{ module: "game.ts" }] }';

test.each(["ts", "mts", "cts", "js", "mjs", "cjs"])("the nearest config loads when it ends in .%s", async (ending) => {
  const { path } = project({
    "ticktape.config.ts": "export default {};",
    [`app/ticktape.config.${ending}`]: `${ending.startsWith("c") ? "module.exports =" : "export default"} ${CONFIG};`,
    "app/src/a.ts": "",
  });
  const loaded = await loadProject({}, path("app/src"));
  expect(loaded).toMatchObject({ root: path("app"), games: [{ module: path("app/game.ts") }] });
});

test("two configs in one folder are refused, by name", () => {
  const game = project({ "ticktape.config.ts": "export default {};", "ticktape.config.js": "export default {};" });
  expect(game.run("check")).toMatchObject({
    code: 2,
    err: expect.stringContaining("keep one of ticktape.config.ts, ticktape.config.js"),
  });
});

test("a config that is a broken link is not passed over", async () => {
  const { dir, path } = project();
  symlinkSync("gone.js", path("ticktape.config.js"));
  await expect(loadProject({}, dir)).rejects.toThrow("cannot find the config");
});

test("init adds no config or starter game beside a config with another ending", () => {
  // With no spec to inherit, init would build a tarball.
  const parent = project({
    "package.json": '{ "dependencies": { "ticktape": "1" } }',
    "app/ticktape.config.mjs": `export default ${CONFIG};`,
  });
  const game = projectIn(parent.path("app"));
  expect(game.run("init").code).toBe(0);
  expect(["package.json", "ticktape.config.ts", "src"].map(game.has)).toEqual([true, false, false]);
});

test.each(["1", "() => {}"])("a setting of the wrong kind is refused, by name: %s", (value) => {
  const game = project({ "ticktape.config.ts": `export default { fixtures: ${value} };` });
  expect(game.run("verify")).toMatchObject({ code: 2, err: expect.stringContaining("ticktape.config.ts: fixtures: ") });
});

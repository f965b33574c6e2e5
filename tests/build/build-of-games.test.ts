import { expect, test } from "bun:test";
import { buildOfGames } from "ticktape/build";
import { useProjects } from "../support/project.ts";

const project = useProjects();
const FILES = {
  "ticktape.config.ts":
    'console.log("hello");\nexport default { games: [{ module: "game.ts", renderer: "draw.ts" }] };',
  "game.ts": `import { defineGame } from "ticktape";
    import { speed } from "./rules/index.ts";
    import map from "./map.txt";
    export default defineGame({ id: "g", stages: { update: [function move() { return [speed, map]; }] } });`,
  "rules/index.ts": 'export * from "./speed.ts";\n',
  "rules/speed.ts": 'import { unit } from "units";\nexport const speed = 2 * unit;\n',
  "node_modules/units/index.js": "export const unit = 1;",
  "map.txt": "#.\n.#\n",
  "draw.ts": 'import game from "./game.ts";',
  "index.html": "<h1>Hello</h1>",
};
const buildWith = (changes) => buildOfGames(project({ ...FILES, ...changes }).dir);

test("the page, the renderer, the folder and the code's line ends leave the build as it is", async () => {
  const build = await buildWith({});
  expect(build).toMatch(/^rules:[0-9a-f]{12}$/);
  const speed = `\uFEFF${FILES["rules/speed.ts"].replaceAll("\n", "\r\n")}`;
  expect(await buildWith({ "index.html": "Bye", "draw.ts": "", "rules/speed.ts": speed })).toBe(build);
});

test("whatever the game imports changes it", async () => {
  const builds = await Promise.all(
    [
      {},
      { "rules/speed.ts": FILES["rules/speed.ts"].replace("2", "3") },
      { "node_modules/units/index.js": "export const unit = 5;" },
      { "map.txt": "#.\r\n.#\r\n" },
    ].map(buildWith),
  );
  expect(new Set(builds).size).toBe(4);
});

test("there is none for a game that does not build, or for no game", async () => {
  await expect(buildWith({ "rules/speed.ts": "export const speed = ;" })).rejects.toThrow("speed.ts:1");
  await expect(buildWith({ "ticktape.config.ts": "export default {};" })).rejects.toThrow("no game");
});

import { expect, test } from "bun:test";
import { abridgedReport } from "../../tools/host/terminal/abridge.ts";
import { useProjects } from "../support/project.ts";
import { QUARRY_FIXTURE, quarryProject } from "../support/quarry-project.ts";

const makeProject = useProjects();

test("inspect shows a corner of a grid with its legend, and the start of a long list", async () => {
  const { out } = (await quarryProject(makeProject)).run("inspect", QUARRY_FIXTURE, "--at", "5");
  expect(out).toContain("tiles: a grid of 64 x 64");
  expect(out).toContain("#".repeat(64));
  expect(out).toContain('# is "ore", in 128 cells');
  expect(out).toContain("1011, and 288 more]");
});

test("a thousand changed cells take a few lines, and hide no other field", async () => {
  const project = await quarryProject(makeProject);
  project.edit("game.ts", "SIZE, 2)", "SIZE, 22)");
  project.edit("game.ts", "count: 2 }", "count: 3 }");
  const { code, out } = project.run("verify");
  expect(code).toBe(1);
  expect(out).toMatch(/Terrain\.tiles\[0,5\] +\w+ "rock" +\w+ "ore"/);
  expect(out).toContain("Bag.items[2].count");
  expect(out).toContain("and 1,275 more in resource Terrain.tiles");
});

test("a report's data keeps a hundred differences of a field, and counts the rest", () => {
  const cells = Array.from({ length: 5000 }, (_, x) => ({ kind: "resource", path: `Terrain.tiles[${x},0]` }));
  const other = { kind: "resource", path: "Terrain.wind" };
  expect(abridgedReport([{ differences: [...cells, other] }, { differences: [other] }])).toEqual([
    {
      differences: [...cells.slice(0, 100), other],
      omitted: [{ kind: "resource", path: "Terrain.tiles", count: 4900 }],
    },
    { differences: [other] },
  ]);
});

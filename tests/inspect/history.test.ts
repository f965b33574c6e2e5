import { expect, test } from "bun:test";
import { useProjects } from "../support/project.ts";
import { QUARRY_FIXTURE, quarryProject } from "../support/quarry-project.ts";

const makeProject = useProjects();

test("--history gives a cell's writes with their lines, as text and as data", async () => {
  const project = await quarryProject(makeProject);
  const line =
    project
      .read("game.ts")
      .split("\n")
      .findIndex((text) => text.includes('40, "floor")')) + 1;
  const { code, out } = project.run("inspect", QUARRY_FIXTURE, "--history", "Terrain.tiles[13,40]");
  expect(code).toBe(0);
  expect(out).toMatch(
    new RegExp(`tick 2 +dig +resource Terrain.tiles\\[13,40\\] +"rock" -> "floor" +game.ts:${line}:`),
  );
  expect(project.json("inspect", QUARRY_FIXTURE, "--history", "--entity", "miner").history).toMatchObject([
    { tick: 0, system: "setup", entity: 1, path: "Bag", at: expect.stringMatching(/^game\.ts:\d+:\d+$/) },
    { path: "$name", now: { value: "miner" } },
  ]);
  expect(project.run("inspect", QUARRY_FIXTURE, "--history", "Stock.log[3]", "--from", "1").out).toContain(
    "Stock.log[3] stays 1003",
  );
});

test("a long history says what it left out, and that the code has left the recording", async () => {
  const project = await quarryProject(makeProject);
  project.edit(
    "game.ts",
    "dig({ world, time }) {",
    "$& for (let n = 0; n < 99; n++) world.resource(Stock).log.push(n);",
  );
  const { out } = project.run("inspect", QUARRY_FIXTURE, "--history", "Stock.log", "--from", "1", "--to", "3");
  expect(out).toContain("297 writes from tick 1 to 3");
  expect(out).toContain("257 more are left out here: look closer with --from 1 --to 3");
  expect(out).toContain("leaves the recording at tick 1");
});

test.each([
  [["--history", "Terain.tiles"], "the nearest: Terrain.tiles"],
  [["--history"], "--history needs a path"],
  [["--entity", "1"], "--entity chooses"],
  [["--history", "Bag", "--at", "1"], "two questions"],
])("%j is refused", async (flags, words) => {
  const { code, err } = (await quarryProject(makeProject)).run("inspect", QUARRY_FIXTURE, ...flags);
  expect([code, err]).toEqual([2, expect.stringContaining(words)]);
});

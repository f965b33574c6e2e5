import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();
const inputsOf = (text) => text.slice(0, text.indexOf('"expected"'));

test("it keeps the inputs and rewrites the expected values, also when the win comes sooner", () => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", "points >= 50", "points >= 20");
  expect(coins.json("update")).toMatchObject({ code: 0, results: [{ status: "updated" }] });
  expect(inputsOf(coins.read(COINS_FIXTURE))).toBe(inputsOf(before));
  expect(coins.run("verify").code).toBe(0);
  coins.edit("game.ts", "points >= 20", "points >= 50");
  coins.run("update");
  expect(coins.read(COINS_FIXTURE)).toBe(before);
});

test("it leaves a passing file untouched", () => {
  const coins = project(coinsFiles());
  const reformatted = JSON.stringify(JSON.parse(coins.read(COINS_FIXTURE)));
  coins.write(COINS_FIXTURE, reformatted);
  expect(coins.run("update").code).toBe(0);
  expect(coins.read(COINS_FIXTURE)).toBe(reformatted);
});

test("a win that became a loss needs --force", () => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", '"win"', '"loss"');
  expect(coins.run("update")).toMatchObject({
    code: 1,
    out: expect.stringContaining("it had a win at tick 711, and now has a loss at tick 711"),
  });
  expect(coins.read(COINS_FIXTURE)).toBe(before);
  expect(coins.run("update", "--force").code).toBe(0);
  expect(coins.run("verify").out).toContain("a loss");
});

test.each([
  ["crashed", "points: 10 })", "points: 0.5 })"],
  ["unrepeatable", "Position({ x: 40 })", "Position({ x: 40, y: (globalThis.runs = (globalThis.runs ?? 0) + 1) })"],
  ["unrepeatable", "Position({ x: 40 })", "Position({ x: 40, y: Math.random() })"],
])("not even --force accepts a run that is %s", (status, from, to) => {
  const coins = project(coinsFiles());
  const before = coins.read(COINS_FIXTURE);
  coins.edit("game.ts", from, to);
  expect(coins.json("update", "--force")).toMatchObject({ code: 1, results: [{ status }] });
  expect(coins.read(COINS_FIXTURE)).toBe(before);
});

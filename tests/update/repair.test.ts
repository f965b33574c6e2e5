import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";
import { OUT, RECORD, trailFiles } from "../support/trail.ts";

const project = useProjects();

function changed(from, to, ...flags) {
  const game = project(trailFiles());
  const { ticks } = game.json(...RECORD, "honest", ...flags);
  game.edit("game.ts", from, to);
  return { game, ticks, before: game.read(OUT) };
}

test("a bot finishes a win that a change broke", () => {
  const { game, ticks } = changed(">= config.goal", ">= config.goal + 9");
  expect(game.run("update")).toMatchObject({ code: 1, out: expect.stringContaining("--repair") });
  expect(game.run("update", "--repair")).toMatchObject({
    code: 0,
    out: expect.stringContaining(`kept ${ticks} of ${ticks} ticks`),
  });
  expect(game.json("verify")).toMatchObject({ code: 0, results: [{ outcome: { result: "win" } }] });
});

test.each([
  ["no-win", ">= config.goal", ">= 1000", []],
  ["unrepeatable", ">= config.goal", ">= config.goal + 9 + 0 * (trail.x += Math.random() / 1000)", []],
  ["ends-differently", '"loss"', '"draw"', ["--config", '{"hours":3}']],
])("the file is left alone when the status is %s", (status, from, to, flags) => {
  const { game, before } = changed(from, to, ...flags);
  expect(game.json("update", "--repair", "--budget", "200")).toMatchObject({ code: 1, results: [{ status }] });
  expect(game.read(OUT)).toBe(before);
});

test("a game with no bot is left alone, and --force cannot be added", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", '"win"', '"loss"');
  expect(coins.run("update", "--repair")).toMatchObject({ code: 1, out: expect.stringContaining("has no bot") });
  expect(coins.run("update", "--repair", "--force").code).toBe(2);
  expect(coins.read(COINS_FIXTURE)).toBe(coinsFiles()[COINS_FIXTURE]);
});

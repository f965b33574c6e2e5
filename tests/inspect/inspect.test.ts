import { expect, test } from "bun:test";
import { COINS_FIXTURE, coinsFiles, useProjects } from "../support/project.ts";

const project = useProjects();

test("the header needs no game", () => {
  const { code, out } = project({ "a.json": coinsFiles()[COINS_FIXTURE] }).run("inspect", "a.json");
  expect(code).toBe(0);
  expect(out).toMatch(/game +coins[\s\S]*0 to 711[\s\S]*a win/);
});

test("--at shows the state and the events, and its state can be inspected as a save", () => {
  const coins = project(coinsFiles());
  const { state, events } = coins.json("inspect", COINS_FIXTURE, "--at", "711");
  expect(state.resources.Score.points).toBe(50);
  expect(events.at(-1)).toEqual({ tick: 711, type: "coin", payload: { total: 50 } });
  coins.write("save.json", JSON.stringify(state));
  expect(coins.run("inspect", "save.json").out).toMatch(/a save[\s\S]*resource Score +points: 50/);
  expect(coins.run("inspect", COINS_FIXTURE, "--at", "712")).toMatchObject({
    code: 2,
    err: expect.stringContaining("0 to 711"),
  });
});

test("it says when the state shown is no longer the recorded one", () => {
  const coins = project(coinsFiles());
  coins.edit("game.ts", "SPEED = 80", "SPEED = 81");
  expect(coins.run("inspect", COINS_FIXTURE, "--at", "200").out).toContain("leaves the recording at tick 121");
});

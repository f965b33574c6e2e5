/** Each test arranges a moment of play, gives input, and lets the ticks decide. */
import { expect, test } from "bun:test";
import { scenario } from "ticktape/testing";
import game, { GOAL, LIVES, Position, Score, Star } from "../src/game.ts";

test("catching the last star wins", () =>
  scenario(game, { seed: 1 }, (world) => {
    world.setResource(Score, { caught: GOAL - 1 });
    world.spawn(Position({ x: 300, y: 100 }), Star());
    world.setAxis("moveX", 1);
    world.stepUntil("caught", { maxTicks: 120 });
    expect(world.outcome).toEqual({ result: "win" });
  }));

test("missing a star on the last life loses", () =>
  scenario(game, { seed: 1 }, (world) => {
    world.setResource(Score, { missed: LIVES - 1 });
    world.spawn(Position({ x: 300, y: 100 }), Star());
    world.stepUntil("missed", { maxTicks: 120 });
    expect(world.outcome).toEqual({ result: "loss" });
  }));

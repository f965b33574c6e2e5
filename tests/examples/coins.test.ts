import { expect, test } from "bun:test";
import { createTestWorld, scenario } from "ticktape/testing";
import coins, { Coin, Player, Position, Score, WIDTH } from "../../examples/coins/game.ts";

test("walking into a coin scores it", () =>
  scenario(coins, { seed: 1 }, (world) => {
    world.spawn("coin", Position({ x: 61 }), Coin({ points: 10 }));
    world.setAxis("moveX", 1);
    expect(world.stepUntil("coin", { maxTicks: 60 })).toEqual({ tick: 10, type: "coin", payload: { total: 10 } });
    expect(world.has("coin")).toBe(false);
  }));

test("fifty points win, and forty do not", () =>
  scenario(coins, { seed: 1 }, (world) => {
    world.setResource(Score, { points: 40 });
    world.step();
    expect(world.outcome).toBeNull();
    world.spawn(Position({ x: 40 }), Coin({ points: 10 }));
    world.step();
    expect(world.outcome).toEqual({ result: "win" });
  }));

test("the player stops at the wall", () =>
  scenario(coins, { seed: 1 }, (world) => {
    const [[, player]] = world.query([Player]);
    world.set(player, Position, { x: WIDTH - 1 });
    world.setAxis("moveX", 1);
    world.step(5);
    expect(world.get(player, Position)).toEqual({ x: WIDTH, y: 0 });
  }));

test("in slow motion the first coin takes twice as long", () => {
  using world = createTestWorld(coins, { seed: 1 });
  world.setTimeScale(0.5);
  expect(world.stepUntil(() => world.count(Coin) > 0)).toBe(240);
});

import { expect, test } from "bun:test";
import { gridRows } from "ticktape";
import { verifyReplay } from "ticktape/replay";
import { createTestWorld } from "ticktape/testing";
import quarry, { Bag, Stock, Terrain } from "../support/quarry.ts";

test("collections are written in every form, read as plain copies, and replayed", () => {
  const world = createTestWorld(quarry, { seed: 1, config: { veins: [], start: { id: "lamp" } } });
  world.spawn("mule", Bag({ items: [{ id: "hay" }] }));
  world.set("miner", Bag, { items: world.sim.world.get(2, Bag).items });
  world.setResource(Stock, { counts: new Map([["tin", 2]]), owed: { mule: ["miner"] }, log: [] });
  world.setResource(Terrain, { tiles: { legend: { "#": "ore" }, rows: Array(41).fill("20#") } });
  const before = world.resource(Terrain);
  world.step(7);

  const bag = { items: [{ id: "hay", count: 0 }] };
  expect(world.query([Bag])).toEqual([
    [bag, 1],
    [bag, 2],
  ]);
  expect(world.resource(Stock)).toEqual({ counts: { tin: 2 }, owed: { 2: [1] }, log: [] });
  expect(gridRows(before.tiles)[40][13]).toBe("ore");
  expect(gridRows(world.resource(Terrain).tiles)[40][13]).toBe("floor");
  expect(() => world.set("mule", Bag, { items: [{ count: "x" }] })).toThrow("items[0].count");
  expect(verifyReplay(quarry, world.replay()).ok).toBe(true);
});

import { expect, test } from "bun:test";
import { component, createSim, defineGame, field, resource, restoreSim } from "ticktape";
import { holding } from "../collections/playground.js";
import { plainHash } from "../snapshot/plain-hash.js";

/** A game that keeps `top` and counts down from it, in each place where a field of this type can be. */
function gameOf(type, top) {
  const Tile = component("Tile", { id: type });
  const Held = resource("Held", { grid: field.grid(type, 40, 20), list: field.list(type), map: field.map(type, type) });
  function update({ world, time }) {
    const { grid, list, map } = world.resource(Held);
    const id = top + 1 - time.tick;
    world.get(world.spawn(Tile()), Tile).id = id;
    grid.set(time.tick, 19, id);
    list.push(grid.get(time.tick, 19));
    map.set(id, id);
  }
  return defineGame({ id: "tiles", components: [Tile], resources: [Held], stages: { update: [update] } });
}

test("a u32 keeps its top bit in components, grids, lists and maps, and through a save", () => {
  const game = gameOf(field.u32, 0xffffffff);
  const sim = createSim(game, { seed: 1 });
  sim.step(2);
  const { value: loaded } = restoreSim(game, JSON.parse(JSON.stringify(sim.snapshot())));
  for (const run of [sim, loaded]) run.step();
  const { list, map } = loaded.snapshot().resources.Held;
  const ids = [0xffffffff, 0xfffffffe, 0xfffffffd];
  expect(list).toEqual(ids);
  expect(map).toEqual(Object.fromEntries(ids.map((id) => [id, id])));
  expect(loaded.world.get(1, game.components[0]).id).toBe(ids[0]);
  expect([loaded.hash(), plainHash(loaded.snapshot(), game)]).toEqual([sim.hash(), sim.hash()]);
});

test("to change an i32 into a u32 moves no hash", () => {
  const [signed, unsigned] = [field.i32, field.u32].map((type) => createSim(gameOf(type, 0x7fffffff), { seed: 1 }));
  for (const sim of [signed, unsigned]) sim.step(3);
  expect(unsigned.hash()).toBe(signed.hash());
});

test.each([-1, 0.5, 2 ** 32, Number.NaN, "1"])("a u32 refuses %p", (value) => {
  const { edit } = holding({ id: field.u32, grid: field.grid(field.u32, 1, 1) });
  for (const write of [(held) => Object.assign(held, { id: value }), ({ grid }) => grid.set(0, 0, value)])
    expect(() => edit(write)).toThrow("an integer from 0 to 4294967295");
});

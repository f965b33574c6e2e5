import { expect, test } from "bun:test";
import { component, createSim, field } from "ticktape";
import { errorOf, gameOf, reload } from "../games.js";
import { plainHash } from "../snapshot/plain-hash.js";

const Rare = component("Rare", { x: field.f64, n: field.i32, items: field.json([]) });
const SIZE = 4000;
const rare = (id) => Rare({ x: id, n: id, items: [id] });

/** Every 40th entity is rare. `run` steps with one system. */
function start() {
  let system;
  function setup({ world }) {
    for (let id = 1; id <= SIZE; id++) world.spawn(...(id % 40 === 0 ? [rare(id)] : []));
  }
  const stages = { update: [({ world }) => system(world)] };
  const sim = createSim(gameOf({ components: [Rare], setup, stages }), { seed: 1 });
  function run(next) {
    system = next;
    sim.step();
  }
  return { sim, run, table: tableIn(sim) };
}

const tableIn = (sim) => sim.entities.tableOf(Rare, "component");

function expectWhole(sim) {
  const seen = [];
  sim.world.each([Rare], (view, id) => seen.push([id, view.toJSON()]));
  expect(seen).toEqual(sim.world.entities([Rare]).map((id) => [id, { x: id, n: id, items: [id] }]));
  expect(sim.hash()).toBe(plainHash(sim.snapshot()));
  const table = tableIn(sim);
  expect(Array.from(table.members(), table.holderAt)).toEqual(seen.map(([id]) => id));
}

test("a rare component takes room for its members only, also after a fork and a load", () => {
  const { sim } = start();
  for (const each of [sim, sim.fork(), reload(sim)]) {
    expectWhole(each);
    expect(tableIn(each).columns[0].length).toBeLessThan(200);
    expect(tableIn(each).views).toEqual([]);
  }
});

test("members that trade offsets are still hashed and visited in the order of their entities", () => {
  const { sim, run } = start();
  run((world) => {
    for (const id of [400, 800]) world.remove(id, Rare);
    for (const id of [400, 800]) world.add(id, rare(id));
  });
  expectWhole(sim);
});

test("the view of a member that left does not show the one who took its offset", () => {
  const { sim, run } = start();
  const view = sim.world.get(400, Rare);
  run((world) => {
    world.remove(400, Rare);
    world.add(7, rare(7));
  });
  expect(errorOf(() => view.x).code).toBe("stale-view");
});

test("views follow a table that fills up in the middle of a loop, and a rewind each way", () => {
  const { sim, run, table } = start();
  const sparse = sim.checkpoint();
  const view = sim.world.get(400, Rare);
  const visited = [];
  run((world) =>
    world.each([Rare], ({ x }, id) => {
      visited.push(x);
      for (let other = id - 1; other > id - 20; other--) world.add(other, rare(other));
    }),
  );
  expect(visited).toEqual(Array.from({ length: 100 }, (_, index) => 40 * index + 40));
  const dense = sim.checkpoint();
  for (const checkpoint of [dense, sparse, dense]) {
    sim.rewind(checkpoint);
    expect(table.isPacked).toBe(checkpoint === sparse);
    expect([view.x, view.items]).toEqual([400, [400]]);
    expectWhole(sim);
  }
});

test("columns of a rare component are indexed by row, before and after a rewind", () => {
  const { sim, run } = start();
  const packed = sim.checkpoint();
  for (let round = 0; round < 2; round++) {
    run((world) =>
      world.columns([Rare], ({ x }, rows, entities) => {
        expect(Array.from(rows, (row) => x[row])).toEqual(Array.from(rows, (row) => entities[row]));
      }),
    );
    sim.rewind(packed);
    expectWhole(sim);
  }
});

test("closing the gaps keeps the cells and views of a packed table", () => {
  const { sim, run, table } = start();
  const view = sim.world.get(SIZE, Rare);
  run((world) => {
    for (let id = 1; id <= 0.6 * SIZE; id++) world.despawn(id);
    world.add(SIZE - 1, rare(SIZE - 1));
  });
  expect([sim.entities.rowCount, table.isPacked, view.x]).toEqual([0.4 * SIZE, true, SIZE]);
  expectWhole(sim);
});

test("the view of a collection follows its table when that is packed and unpacked", () => {
  const Bag = component("Bag", { items: field.list(field.i32) });
  function setup({ world }) {
    const { items } = world.get(world.spawn(Bag({ items: [1] })), Bag);
    for (let id = 2; id < 500; id++) world.spawn();
    const last = world.get(world.spawn(Bag()), Bag).items;
    for (const list of [items, last]) list.push(2);
    for (let id = 2; id < 500; id++) world.add(id, Bag());
    for (const list of [items, last]) list.push(3);
  }
  const { world } = createSim(gameOf({ components: [Bag], setup }), { seed: 1 });
  expect([1, 2, 500].map((id) => world.get(id, Bag).items.toJSON())).toEqual([[1, 2, 3], [], [2, 3]]);
});

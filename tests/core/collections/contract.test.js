import { describe, expect, test } from "bun:test";
import { action, component, createSim, diffSnapshots, field, gridRows, restoreSim, scene, valuesOf } from "ticktape";
import { findNaN } from "../../../src/replay/playback/find-faults.ts";
import { holding, playground } from "./playground.js";

const Item = field.record({ id: field.string, count: field.i32 });
const FIELDS = {
  items: field.list(Item).default([{ id: "axe" }, { id: "rope" }]),
  counts: field.map(field.string, field.i32).default({ iron: 1 }),
  tiles: field.grid(field.enum("floor", "rock"), 40, 30),
};
const Bag = component("Bag", FIELDS);

test.each([
  [(held) => held.items.set(2, {}), "Held.items[2] is out of range: the list has 2 items"],
  [(held) => held.items.push({ id: "a" }, { count: 0.5 }), "Held.items[3].count must be an integer"],
  [(held) => held.items.splice(0, 1, { colour: 1 }), 'Held.items[0]: unknown field "colour"'],
  [(held) => held.items.splice(3, 1), "must be an integer from 0 to 2, got 3"],
  [(held) => held.items.push(undefined), "Held.items[2] must be an object, got undefined"],
  [(held) => Object.assign(held.items.at(1), { count: "2" }), "Held.items[1].count must be an integer"],
  [(held) => Object.assign(held, { items: [{}, 7] }), "Held.items[1] must be an object, got 7"],
  [(held) => held.counts.set("gold", 0.5), "Held.counts.gold must be an integer"],
  [(held) => held.counts.get(1), "a key of Held.counts must be a string, got 1"],
  [(held) => held.tiles.set(40, 0, "rock"), "Held.tiles[40,0] is not in the grid: it is 40 by 30"],
  [(held) => held.tiles.get(-1, 1), "Held.tiles[-1,1] is not in the grid"],
  [(held) => held.tiles.get(0, 30), "Held.tiles[0,30] is not in the grid"],
  [(held) => held.tiles.get(1, 0.5), "x and y must be integers"],
  [(held) => held.tiles.set(1, 2, "lava"), 'Held.tiles[1,2] must be one of "floor", "rock"'],
  [(held) => held.tiles.fill("rock", 38, 0, 3, 1), "Held.tiles[40,0] is not in the grid"],
  [(held) => held.tiles.resize(5000, 5000), "over the limit of 16777216 cells"],
  [(held) => held.tiles.replace([["rock"], []]), "Held.tiles.rows[1] has 0 cells, and the grid is 1 wide"],
  [(held) => ({ ...held.items.at(0) }), "cannot be spread"],
])("%s is refused, and changes nothing", (change, message) => {
  const { sim, edit } = holding(FIELDS);
  const before = sim.snapshot().resources;
  expect(() => edit(change)).toThrow(message);
  expect(sim.snapshot().resources).toEqual(before);
});

test.each([
  (held) => held.items.push({}),
  (held) => held.items.pop(),
  (held) => held.items.clear(),
  (held) => held.items.sort(() => 0),
  (held) => held.items.at(0).count++,
  (held) => held.counts.set("iron", 1),
  (held) => held.counts.delete("tin"),
  (held) => held.tiles.set(0, 0, "floor"),
  (held) => held.tiles.fill("floor"),
  (held) => held.tiles.resize(1, 1),
])("%s is refused from outside the game", (change) => {
  const { sim, Held } = holding(FIELDS);
  expect(() => change(sim.world.resource(Held))).toThrow(expect.objectContaining({ code: "read-only" }));
});

test("a stray property cannot be put on a view", () => {
  const { edit } = holding(FIELDS);
  expect(() => edit((held) => Object.assign(held.items, { 0: {} }))).toThrow("a collection has no [0]");
  expect(() => edit((held) => held.items[1])).toThrow("a collection has no [1]");
  expect(() => edit((held) => Object.assign(held.counts, { iron: 2 }))).toThrow(TypeError);
  expect(() => edit((held) => Object.assign(held.items.at(0), { cuont: 1 }))).toThrow(TypeError);
});

describe("the view of an item", () => {
  test("follows it when others come, go and are sorted", () => {
    const { sim, edit } = holding(FIELDS);
    edit(({ items }) => {
      const rope = items.at(1);
      items.shift();
      items.splice(0, 0, { id: "a" }, { id: "b" });
      items.sort((a, b) => b.id.length - a.id.length);
      rope.count = 5;
    });
    expect(sim.snapshot().resources.Held.items.map(({ count }) => count)).toEqual([5, 0, 0]);
  });

  test.each([
    (world, entity) => world.get(entity, Bag).items.shift(),
    (world, entity) => world.get(entity, Bag).items.set(0, { id: "axe" }),
    (world, entity) => world.get(entity, Bag).items.clear(),
    (world, entity) => Object.assign(world.get(entity, Bag), { items: [{}] }),
    (world, entity) => world.add(entity, Bag()),
    (world, entity) => world.remove(entity, Bag),
    (world, entity) => world.despawn(entity),
  ])("is stale after %s", (change) => {
    const { run } = playground({ components: [Bag] });
    const item = run(({ world }) => {
      const entity = world.spawn(Bag());
      const first = world.get(entity, Bag).items.at(0);
      change(world, entity);
      return first;
    });
    expect(() => item.id).toThrow(expect.objectContaining({ code: "stale-view" }));
  });
});

test("the view of a grid follows a rewind and the closing of gaps, and is stale once its entity has gone", () => {
  const { sim, run } = playground({ components: [Bag] });
  const last = run(({ world }) => Array.from({ length: 300 }, () => world.spawn(Bag())).at(-1));
  const { tiles } = sim.world.get(last, Bag);
  const before = sim.checkpoint();
  run(({ world }) => world.entities().map((entity) => entity < last && world.despawn(entity)));
  run(() => tiles.set(3, 4, "rock"));
  expect(sim.snapshot().entities[0].components.Bag.tiles.rows[4]).toBe("3.#36.");
  sim.rewind(before);
  expect(tiles.get(3, 4)).toBe("floor");
  run(({ world }) => world.despawn(last));
  expect(() => tiles.get(3, 4)).toThrow(expect.objectContaining({ code: "stale-view" }));
});

test("two holders share nothing, however one got the other's values", () => {
  const { sim, run } = playground({ components: [Bag] });
  run(({ world }) => {
    const first = world.get(world.spawn(Bag()), Bag);
    const change = (count) => [
      first.tiles.set(count, 0, "rock"),
      first.counts.set("iron", count),
      first.items.at(0).count++,
    ];
    change(1);
    const value = Bag(first);
    world.spawn(value);
    world.get(world.spawn(value), Bag).tiles.set(9, 0, "rock");
    change(2);
  });
  const seen = sim.world.entities().map((entity) => valuesOf(sim.world.get(entity, Bag)));
  expect(seen.map(({ tiles, counts, items }) => [tiles.rows[0], counts.iron, items[0].count])).toEqual([
    [".##37.", 2, 2],
    [".#38.", 1, 1],
    [".#7.#30.", 1, 1],
  ]);
});

test("a map iterates in key order, and skips what is deleted meanwhile", () => {
  const { edit } = holding({ numbers: field.map(field.i32, field.bool) });
  const seen = edit(({ numbers }) => {
    for (const key of [10, -1, 9, 2]) numbers.set(key, true);
    return Array.from(numbers, ([key]) => [numbers.delete(9), numbers.set(99, true), key].at(-1));
  });
  expect(seen).toEqual([-1, 2, 10]);
});

test.each([
  [{ items: [{ id: "axe", amount: 1 }] }, 'resources.Held.items[0]: unknown field "amount"'],
  [{ counts: { iron: null } }, "resources.Held.counts.iron must be an integer"],
  [{ tiles: { legend: { ".": "lava" }, rows: ["."] } }, 'resources.Held.tiles.legend["."] must be one of'],
  [{ tiles: { legend: { ".": "rock" }, rows: [".x"] } }, 'has "x", which is not in the legend'],
  [{ tiles: { legend: { ".": "rock" }, rows: ["99999999999."] } }, "over the limit"],
  [{ tiles: { height: 2, legend: { ".": "rock" }, rows: ["."] } }, "has 1 rows, and its height is 2"],
])("a save with %j is refused", (damage, message) => {
  const { game, sim } = holding(FIELDS);
  const saved = sim.snapshot();
  Object.assign(saved.resources.Held, damage);
  expect(restoreSim(game, saved).error.message).toContain(message);
});

test("a difference names the cell and the item", () => {
  const { sim, edit } = holding(FIELDS);
  const before = sim.snapshot();
  edit(({ tiles, items }) => [tiles.set(0, 0, "rock"), tiles.set(12, 20, "rock"), items.at(1).count++]);
  expect(
    diffSnapshots(before, { ...sim.snapshot(), tick: 0 }).map(({ path, expected, actual }) => [path, expected, actual]),
  ).toEqual([
    ["Held.items[1].count", 0, 1],
    ["Held.tiles[0,0]", "floor", "rock"],
    ["Held.tiles[12,20]", "floor", "rock"],
  ]);
});

test("a NaN is found by its path", () => {
  const { sim, edit } = holding({
    winds: field.map(field.string, field.grid(field.record({ speed: field.f64 }), 3, 3)),
  });
  edit(({ winds }) => winds.set("north", [[{}, { speed: Number.NaN }]]));
  expect(findNaN(sim.reader)).toEqual({ path: "Held.winds.north[1,0].speed" });
});

test("changesSince gives the cells that differ from a mark, also across a rewind and a load", () => {
  const { game, sim, Held, edit } = holding(FIELDS);
  let mark;
  function changes({ world }) {
    const cells = [];
    mark = world.resource(Held).tiles.changesSince(mark, (...cell) => cells.push(cell));
    return cells;
  }
  const start = sim.checkpoint();
  expect(changes(sim)).toHaveLength(1200);
  edit(({ tiles }) => [tiles.set(1, 1, "rock"), tiles.set(1, 1, "floor"), tiles.set(39, 29, "rock")]);
  expect(changes(sim)).toEqual([[39, 29, "rock"]]);
  expect(changes(restoreSim(game, sim.snapshot()).value)).toEqual([]);
  sim.rewind(start);
  expect(changes(sim)).toEqual([[39, 29, "floor"]]);
});

test("a grid that is copied, marked or resized in the tick of a write shares no later write", () => {
  const Tiles = field.grid(field.i32, 2, 2);
  const { sim, edit } = holding({ a: Tiles, b: Tiles, piles: field.grid(field.list(field.i32), 1, 1) });
  edit((held) => {
    held.a.set(0, 0, 1);
    held.b = held.a;
    held.a.set(1, 0, 2);
    held.b.set(0, 1, 3);
    expect([held.a.get(0, 1), held.b.get(1, 0)]).toEqual([0, 0]);

    const mark = held.a.changesSince(undefined, () => {});
    held.a.set(1, 1, 4);
    const changes = [];
    held.a.changesSince(mark, (...cell) => changes.push(cell));
    expect(changes).toEqual([[1, 1, 4]]);

    held.piles.get(0, 0).push(1);
    held.piles.resize(2, 1);
    held.piles.get(0, 0).push(2);
  });
  const { a, b, piles } = sim.snapshot().resources.Held;
  expect([a, b, piles].map((grid) => gridRows(grid).flat())).toEqual([
    [1, 2, 0, 4],
    [1, 0, 3, 0],
    [[1, 2], []],
  ]);
});

test("scenes, intents and the config take collections, with entities by name", () => {
  const Squad = component("Squad", {
    members: field.list(field.record({ who: field.entity })),
    threat: field.map(field.entity, field.i32),
    room: field.grid(field.bool, 0, 0),
  });
  const Order = action.intent("order", { to: field.list(field.entity) });
  const squad = { members: [{ who: "bo" }], threat: { al: 3 }, room: { legend: { 0: false, 1: true }, rows: ["01"] } };
  const { game, runOn } = playground({
    components: [Squad],
    actions: [Order],
    config: { waves: field.list(field.record({ size: field.i32.default(2) })) },
    levels: { one: scene("one.json", { entities: [{ name: "al" }, { name: "bo", components: { Squad: squad } }] }) },
  });
  const sim = createSim(game, { seed: 1, config: { waves: [{}] } });
  sim.dispatch("order", { to: ["bo", 1] });
  expect(runOn(sim, ({ input, config }) => [input.intents(Order), config])).toEqual([
    [{ to: [2, 1] }],
    { waves: [{ size: 2 }] },
  ]);
  expect(valuesOf(sim.world.get(2, Squad))).toMatchObject({
    members: [{ who: 2 }],
    threat: { 1: 3 },
    room: { width: 2 },
  });
});

test("the parts of a json value that are frozen already are not copied, and the user's own are", () => {
  const { edit } = holding({ board: field.json([[1], [2]]) });
  edit((held) => {
    const [old, shallow] = [held.board, Object.freeze([[3]])];
    held.board = old.with(1, shallow);
    expect(held.board[0]).toBe(old[0]);
    expect(Object.isFrozen(held.board[1][0])).toBe(true);
    expect(() => {
      for (let depth = 0; depth < 100; depth++) held.board = [held.board];
    }).toThrow("nested more than 100 deep");
  });
});

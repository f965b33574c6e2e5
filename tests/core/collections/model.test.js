/** Random edits to nested collections, beside the same edits to plain arrays and objects. */
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createRng, field, gridRows, restoreSim, valuesOf } from "ticktape";
import { plainHash } from "../snapshot/plain-hash.js";
import { holding } from "./playground.js";

const Item = field.record({ id: field.string, weight: field.f64, tags: field.list(field.enum("a", "b")) });
const FIELDS = {
  items: field.list(Item),
  spare: field.list(Item),
  byName: field.map(field.string, Item),
  byNumber: field.map(field.i32, field.json(null)),
  tiles: field.grid(field.enum("floor", "rock"), 30, 20),
  heights: field.grid(field.f64, 11, 9),
  piles: field.grid(field.list(field.i32), 2, 2),
};
const rowsOf = (width, height, make) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => make(x, y)));
const emptyModel = () => ({
  items: [],
  spare: [],
  byName: {},
  byNumber: {},
  tiles: rowsOf(30, 20, () => "floor"),
  heights: rowsOf(11, 9, () => 0),
  piles: rowsOf(2, 2, () => []),
});
const NAMES = ["b", "a", "$x", "10", "9", "é"];
const WEIGHTS = [1, -0, Number.NaN, 2.5];
const itemOf = (n) => ({ id: NAMES[n % 6], weight: WEIGHTS[n % 4], tags: n % 2 ? ["b"] : [] });

/** Each takes the view, the model and two numbers. */
const EDITS = [
  (held, model, n) => [held.items.push(itemOf(n)), model.items.push(itemOf(n))],
  (held, model) => expect(held.items.shift()).toEqual(model.items.shift()),
  (held, model) => expect(held.items.pop()).toEqual(model.items.pop()),
  (held, model, n, m) => {
    const start = n % (model.items.length + 1);
    expect(held.items.splice(start, m % 3, itemOf(m))).toEqual(model.items.splice(start, m % 3, itemOf(m)));
  },
  (held, model, n, m) => {
    for (const items of [held.items, model.items]) if (items.at(n % 3)) items.at(n % 3).weight = m;
  },
  (held, model, n) => [held.items.at(n % 3)?.tags.push("a"), model.items.at(n % 3)?.tags.push("a")],
  (held, model) => {
    held.spare = held.items;
    model.spare = structuredClone(model.items);
  },
  (held, model, n) => {
    held.byName.set(NAMES[n % 6], held.items.at(0) ?? itemOf(n));
    model.byName[NAMES[n % 6]] = structuredClone(model.items[0] ?? itemOf(n));
  },
  (held, model, n) => [held.byName.get(NAMES[n % 6])?.tags.push("b"), model.byName[NAMES[n % 6]]?.tags.push("b")],
  (held, model, n) => [held.byName.delete(NAMES[n % 6]), delete model.byName[NAMES[n % 6]]],
  (held, model, n, m) => {
    held.byNumber.set((n % 13) - 2, { m });
    model.byNumber[(n % 13) - 2] = { m };
  },
  (held, model, n, m) => {
    const [x, y] = [n % held.tiles.width, m % held.tiles.height];
    model.tiles[y][x] = held.tiles.get(x, y) === "rock" ? "floor" : "rock";
    held.tiles.set(x, y, model.tiles[y][x]);
  },
  (held, model, n, m) => {
    const [width, height] = [20 + (n % 20), 15 + (m % 20)];
    held.tiles.resize(width, height, "rock");
    model.tiles = rowsOf(width, height, (x, y) => model.tiles[y]?.[x] ?? "rock");
  },
  (held, model, n) => {
    held.tiles.fill("rock", n % 9, 2, 3, 12);
    for (let y = 2; y < 14; y++) model.tiles[y].fill("rock", n % 9, (n % 9) + 3);
  },
  (held, model, n) => {
    model.heights = rowsOf(11, 9, (x, y) => (n % 2 ? x * 9 + y + n : WEIGHTS[(x + n) % 4]));
    held.heights.replace(model.heights);
  },
  (held, model, n, m) => [held.piles.get(n % 2, m % 2).push(n), model.piles[m % 2][n % 2].push(n)],
];

const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(99), fc.nat(99));
const tick = fc.record({
  edits: fc.array(edit, { maxLength: 8 }),
  before: fc.constantFrom("step", "step", "rewind", "load", "fork"),
});

test("collections agree with plain data, and with the slow hash, across rewinds, loads and forks", async () => {
  await fc.assert(
    fc.property(fc.array(tick, { maxLength: 8 }), (ticks) => {
      let { game, sim, Held, runOn } = holding(FIELDS);
      let model = emptyModel();
      const past = [];
      for (const { edits, before } of ticks) {
        past.push({ checkpoint: sim.checkpoint(), model: structuredClone(model), hash: sim.hash() });
        if (before === "fork") sim = sim.fork();
        if (before === "load") sim = restoreSim(game, JSON.parse(JSON.stringify(sim.snapshot()))).value;
        const back = before === "rewind" ? past[edits.length % past.length] : past.at(-1);
        if (before === "rewind") sim.rewind(back.checkpoint);
        model = structuredClone(back.model);
        expect(sim.hash()).toBe(back.hash);
        runOn(sim, ({ world }) => edits.map(([kind, n, m]) => EDITS[kind](world.resource(Held), model, n, m)));

        const view = sim.world.resource(Held);
        const { tiles, heights, piles, ...rest } = valuesOf(view);
        expect({ ...rest, tiles: gridRows(tiles), heights: gridRows(heights), piles: gridRows(piles) }).toEqual(model);
        for (const name of ["tiles", "heights"])
          expect(rowsOf(view[name].width, view[name].height, (x, y) => view[name].get(x, y))).toEqual(model[name]);
        expect(sim.hash()).toBe(plainHash(sim.snapshot(), game));
      }
    }),
    { seed: 16, numRuns: 120 },
  );
});

test("the views of a long list follow their items through changes at its front, middle and end", () => {
  const { game, sim, edit } = holding({ items: field.list(field.record({ id: field.i32, seen: field.i32 })) });
  const rng = createRng(1);
  const model = [];
  let [views, nextId] = [[], 0];
  function change(items, isGrowing) {
    const start = Math.min(rng.pick([0, 0, 0, 1, 3, rng.int(0, model.length), model.length]), model.length);
    const count = rng.int(0, isGrowing ? 1 : 4);
    const added = Array.from({ length: rng.int(0, isGrowing ? 4 : 1) }, () => ({ id: nextId++, seen: 0 }));
    const gone = model.splice(start, count, ...added);
    expect(items.splice(start, count, ...added)).toEqual(gone);
    for (const { view } of views.filter(({ item }) => gone.includes(item))) expect(() => view.id).toThrow("removed");
    views = views.filter(({ item }) => !gone.includes(item));
    if (rng.chance(0.1)) expect(items.push({ id: -1 })).toBe(model.push({ id: -1, seen: 0 }));
    if (rng.chance(0.005)) for (const list of [items, model]) list.sort((a, b) => a.id - b.id);
    if (model.length === 0) return;
    const index = rng.int(0, model.length - 1);
    views.push({ view: items.at(index), item: model[index] });
    const { view, item } = rng.pick(views);
    expect([view.id, ++view.seen]).toEqual([item.id, ++item.seen]);
  }
  for (const isGrowing of [true, true, false, true, false, false, false]) {
    edit(({ items }) => {
      for (let left = 200; left > 0; left--) change(items, isGrowing);
      expect(valuesOf(items)).toEqual(model);
    });
    expect(sim.hash()).toBe(plainHash(sim.snapshot(), game));
  }
});

test("a loop over a large map gives the keys that it had and still has, whatever is done to it meanwhile", () => {
  const { game, sim, edit } = holding({ byKey: field.map(field.i32, field.record({ key: field.i32 })) });
  const rng = createRng(2);
  const model = new Set();
  const sorted = () => [...model].sort((a, b) => a - b);
  function change(byKey, near) {
    const key = near + rng.int(-3, 6);
    if (rng.chance(0.5)) expect(byKey.delete(key)).toBe(model.delete(key));
    else byKey.set(key, { key: model.add(key) && key });
    if (!rng.chance(0.002)) return;
    for (const other of [1, 5, 9]) model.add(near + other);
    byKey.replace(new Map(sorted().map((key) => [key, { key }])));
  }
  for (let round = 1; round <= 6; round++) {
    edit(({ byKey }) => {
      for (let key = 0; key > -50 * round; key -= 2) byKey.set(key, { key: model.add(key) && key });
      const due = sorted();
      for (const [key, value] of byKey) {
        while (due.length > 0 && !model.has(due[0])) due.shift();
        expect([key, value.key]).toEqual([due[0], due.shift()]);
        for (let left = 4; left > 0; left--) change(byKey, key);
      }
      expect(due.filter((key) => model.has(key))).toEqual([]);
      expect([...byKey.keys()]).toEqual(sorted());
    });
    expect(sim.hash()).toBe(plainHash(sim.snapshot(), game));
  }
});

import { expect, test } from "bun:test";
import { createSim, field, resource } from "ticktape";
import { decodeSave, encodeSave } from "ticktape/replay";
import { errorOf, gameOf } from "../games.js";

const Data = field.json(null);
const nested = (depth, inner = Number.NaN) => (depth === 0 ? inner : [nested(depth - 1, inner)]);

/** The second grid has too many values for a legend, which makes its saved form the deepest. */
const Held = resource("Held", {
  list: field.list(Data).default([0]),
  record: field.record({ data: Data }),
  map: field.map(field.string, Data),
  grid: field.grid(Data, 2, 2),
  wide: field.grid(Data, 100, 1).default({ width: 100, height: 1, rows: [[...Array(100).keys()]] }),
  mixed: field.list(field.record({ lists: field.map(field.i32, field.list(Data)) })).default([{ lists: { 1: [] } }]),
});

function simThat(write) {
  const update = [({ world }) => void write(world.resource(Held))];
  return createSim(gameOf({ resources: [Held], stages: { update } }), { seed: 1 });
}

test.each([
  ["list.push", 99, (held, value) => held.list.push(value)],
  ["list.set", 99, (held, value) => held.list.set(0, value)],
  ["a list assigned", 99, (held, value) => Object.assign(held, { list: [value] })],
  ["a record's field", 99, (held, value) => Object.assign(held.record, { data: value })],
  ["map.set", 99, (held, value) => held.map.set("new", value)],
  ["grid.set", 97, (held, value) => held.wide.set(0, 0, value)],
  ["a fill of a part", 97, (held, value) => held.wide.fill(value, 0, 0, 1, 1)],
  ["a fill of all", 97, (held, value) => held.grid.fill(value)],
  ["grid.resize", 97, (held, value) => held.wide.resize(101, 1, value)],
  ["an inner push", 96, (held, value) => held.mixed.at(0).lists.get(1).push(value)],
  ["an inner replace", 96, (held, value) => held.mixed.at(0).lists.get(1).replace([value])],
  ["an inner map.set", 96, (held, value) => held.mixed.at(0).lists.set(2, [value])],
])("json by %s loads at %d deep, and deeper is refused with nothing changed", (_, depth, write) => {
  const sim = simThat((held) => write(held, nested(depth)));
  sim.step();
  const loaded = decodeSave(sim.game, encodeSave(sim));
  expect(loaded.error).toBeUndefined();
  expect(loaded.value.hash()).toBe(sim.hash());

  let error;
  const refused = simThat((held) => {
    error = errorOf(() => write(held, nested(depth + 1)));
  });
  const before = refused.snapshot().resources;
  refused.step();
  expect(error?.message).toMatch(/Held\..* is nested more than 100 deep, counting the collections/);
  expect(refused.snapshot().resources).toEqual(before);
});

test("an initial value counts, also where it stands in for an omitted one", () => {
  const Item = field.record({ data: field.json(nested(99)) });
  expect(() => field.list(Item).default([{}])).toThrow("nested more than 100 deep");
  expect(() => field.record({ item: Item })).toThrow("nested more than 100 deep");
});

test("collections alone are held to the same depth", () => {
  const lists = (depth) => (depth === 0 ? field.i32 : field.list(lists(depth - 1)));
  expect(lists(100).default(nested(100, 1)).initial).toEqual(nested(100, 1));
  expect(() => lists(101).default(nested(101, 1))).toThrow("nested more than 100 deep");
});

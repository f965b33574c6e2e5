import { expect, test } from "bun:test";
import { component, createSim, defineGame, field, having, without } from "ticktape";

const Level = component("Level", { value: field.int(1, 3) });
const Tag = component("Tag");
const start = (setup) => createSim(defineGame({ id: "g", components: [Level, Tag], setup, stages: {} }), { seed: 0 });

test("filters choose entities and pass no argument", () => {
  const { world } = start(({ world }) => [world.spawn(Level()), world.spawn(Level({ value: 3 }), Tag())]);
  const seen = [];
  world.each([having(Tag), Level], (level, entity) => seen.push([level.value, entity]));
  world.each([without(Tag), Level], (level, entity) => seen.push([level.value, entity]));
  world.each([having(Tag)], (entity) => seen.push(entity));
  expect(seen).toEqual([[3, 2], [1, 1], 2]);
});

test("a ranged integer cannot leave its range, through a view or through columns", () => {
  start(({ world }) => {
    const level = world.get(world.spawn(Level()), Level);
    expect(() => Object.assign(level, { value: 4 })).toThrow("Level.value must be an integer from 1 to 3");
    world.columns([Level], (columns) => expect(columns).toEqual({}));
  });
});

import { expect, test } from "bun:test";
import { component, createSim, field } from "ticktape";
import { gameOf } from "../games.js";

const PARTS = ["A", "B", "C", "D", "E", "F"].map((name) => component(name, { n: field.i32 }));
const PLACES = PARTS.flatMap((_, last) => PARTS.slice(0, last + 1).map((_, lost) => [last + 1, lost]));

test.each(PLACES)("a loop over %d components skips an entity that loses the one at index %d", (width, lost) => {
  const listed = PARTS.slice(0, width);
  const visits = [];
  function setup({ world }) {
    for (const entity of [1, 2, 3]) world.spawn(...listed.map((Part, index) => Part({ n: 10 * entity + index })));
    world.each(listed, (...views) => {
      visits.push([views.pop(), views.map((view) => view?.n)]);
      world.remove(2, listed[lost]);
    });
  }
  createSim(gameOf({ components: PARTS, setup }), { seed: 1 });
  expect(visits).toEqual([1, 3].map((entity) => [entity, listed.map((_, index) => 10 * entity + index)]));
});

test("a loop over no component skips an entity that has gone", () => {
  const visits = [];
  function setup({ world }) {
    for (let left = 3; left > 0; left--) world.spawn();
    world.each([], (entity) => {
      visits.push(entity);
      world.despawn(2);
    });
  }
  createSim(gameOf({ setup }), { seed: 1 });
  expect(visits).toEqual([1, 3]);
});

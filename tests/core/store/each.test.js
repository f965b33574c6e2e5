import { expect, test } from "bun:test";
import { component, createSim, field } from "ticktape";
import { CompiledLoops } from "../../../src/core/store/compiled-loop.ts";
import { VISITS_BEFORE_COMPILING } from "../../../src/core/store/each.ts";
import { errorOf, gameOf } from "../games.js";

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

/** Its query of `listed` has run often enough to get compiled loops. */
function crowdOf(listed, then) {
  function setup({ world }) {
    for (let entity = 1; entity <= 200; entity++) {
      world.spawn(...listed.map((Part, index) => Part({ n: 10 * entity + index })));
    }
    for (let visits = 0; visits < VISITS_BEFORE_COMPILING; visits += 200) world.each(listed, () => {});
    then?.(world);
  }
  return createSim(gameOf({ components: PARTS, setup }), { seed: 1 });
}

test.each([[0, 0], ...PLACES])("a long loop over %d components skips those that lose index %d or go", (width, lost) => {
  const listed = PARTS.slice(0, width);
  const visits = [];
  const { world } = crowdOf(listed, (world) =>
    world.each(listed, (...views) => {
      const entity = views.pop();
      visits.push([entity, views.map((view) => view.n)]);
      if (width > 0 && entity % 4 === 1) world.remove(entity + 1, listed[lost]);
      else world.despawn(entity + 1);
    }),
  );
  expect(visits).toHaveLength(100);
  expect(visits).toEqual(world.entities(listed).map((id) => [id, listed.map((_, index) => 10 * id + index)]));
});

test("a long loop refuses a step from inside it", () => {
  const sim = crowdOf([PARTS[0]]);
  expect(errorOf(() => sim.world.each([PARTS[0]], () => sim.step())).message).toContain("inside world.each");
});

test("closures of one function share a compiled loop, and the number of loops is bounded", () => {
  const loops = new CompiledLoops();
  const adding = (amount) => (view) => view.n + amount;
  const loop = loops.find(adding(1), "A", 1);
  expect(loop).toBeFunction();
  expect(loops.find(adding(2), "A", 1)).toBe(loop);
  expect(loops.find(adding(2), "B", 1)).not.toBe(loop);
  const made = Array.from({ length: 1100 }, (_, n) => loops.find(new Function(`return ${n}`), "A", 1));
  expect(made.at(-1)).toBeUndefined();
  expect(loops.find(adding(3), "A", 1)).toBe(loop);
});

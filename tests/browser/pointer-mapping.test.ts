import { expect, test } from "bun:test";
import { completeMapping } from "../../src/pixi/host/picture/pointer-mapping.ts";

const element = { getBoundingClientRect: () => ({ left: 0, top: 0, width: 800, height: 600 }) };
/** The horizon is below the middle of the view. */
const toWorld = (x, y) => (y > 350 ? { x: (10 * (x - 400)) / (y - 350), y: 5000 / (y - 350) } : null);
const mapping = completeMapping(element, {}, { toWorld });

test.each([
  [400, 590],
  [5, 355],
  [790, 400],
  [-300, 900],
])("the page's point (%d, %d) is found from a perspective camera's toWorld", (x, y) => {
  const world = toWorld(x, y);
  expect(mapping.toClient(world.x, world.y)).toEqual({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });
});

test("the sky has no point in the world, and a point behind the camera has none on the page", () => {
  expect([mapping.toWorld(400, 10).x, mapping.toClient(0, -50).x]).toEqual([Number.NaN, Number.NaN]);
});

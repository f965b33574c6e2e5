import { heapStats } from "bun:jsc";
import { expect, test } from "bun:test";
import { createSim, defineGame, field, resource } from "ticktape";

test("hashing does not keep the old values of a long string alive", () => {
  const Grid = resource("Grid", { tiles: field.string });
  function redraw({ world, time }) {
    world.resource(Grid).tiles = String(time.tick).padEnd(100_000, ".");
  }
  const sim = createSim(defineGame({ id: "grid", resources: [Grid], stages: { update: [redraw] } }), { seed: 1 });
  function heapAfter(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      sim.step();
      sim.hash();
    }
    Bun.gc(true);
    return heapStats().heapSize;
  }
  const before = heapAfter(1);
  expect(heapAfter(500) - before).toBeLessThan(10e6);
  expect(sim.tick).toBe(501);
});

import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createSim } from "ticktape";
import { Ancestry } from "../../src/core/sim/ancestry.ts";
import { internalsOf } from "../../src/core/sim/simulation.ts";
import { Presenter } from "../../src/pixi/host/picture/presenter.ts";
import { game, Position } from "../pixi/probe-game.ts";

function watch() {
  const sim = createSim(game, { seed: 1 });
  const presenter = new Presenter(internalsOf(sim));
  const shown = new Set();
  let made = 0;
  presenter.follow([Position], {
    create() {
      const object = { id: ++made };
      shown.add(object);
      return object;
    },
    at: (position) => position,
    place: (object, { x }) => Object.assign(object, { x }),
    destroy: (object) => shown.delete(object),
  });
  function frame(alpha = 1) {
    const { events, repeats, jumped } = presenter.frame({ alpha, delta: 0 });
    const words = (list) =>
      list.flatMap(({ tick, payload }) => payload?.orders?.map((what) => `${what}@${tick}`) ?? []);
    return { events: words(events), repeats: words(repeats), jumped, objects: [...shown].map(({ id, x }) => [id, x]) };
  }
  function order(...orders) {
    for (const what of orders) {
      sim.dispatch("order", { what });
      sim.step();
    }
  }
  frame();
  return { sim, presenter, frame, order };
}

test("a rewind keeps the objects of entities that still exist, and makes new ones for numbers spawned again", () => {
  const { sim, frame, order } = watch();
  const start = sim.checkpoint();
  order("spawn", "a");
  expect(frame().objects.join(" ")).toBe("1,40 2,10");
  sim.rewind(start);
  order("b", "spawn");
  expect(frame()).toMatchObject({ jumped: false, events: ["b@1", "spawn@2"] });
  expect(frame(0.5).objects.join(" ")).toBe("1,35 3,0");
  sim.rewind(start);
  expect(frame(0.5)).toMatchObject({ jumped: true, objects: [[1, 20]] });
});

test("a rewind loses no event that is waiting for its frame, and gives none that it undid", () => {
  const { sim, frame, order } = watch();
  order("a");
  const checkpoint = sim.checkpoint();
  order("b");
  sim.rewind(checkpoint);
  order("c");
  expect(frame()).toMatchObject({ events: ["a@1", "c@2"], repeats: [] });
});

test("an event comes once however often its tick runs, and one that a rewind changed comes anew", () => {
  const { sim, frame, order } = watch();
  const start = sim.checkpoint();
  order("a", "b");
  expect(frame().events).toEqual(["a@1", "b@2"]);
  sim.rewind(start);
  order("a", "c", "b");
  expect(frame()).toMatchObject({ events: ["c@2", "b@3"], repeats: ["a@1"] });
  sim.rewind(start);
  frame();
  order("a", "b");
  expect(frame()).toMatchObject({ events: [], repeats: ["a@1", "b@2"] });
});

test.each([
  ["another sim's checkpoint, as in a load or a restart,", () => createSim(game, { seed: 1 }).checkpoint()],
  [
    "a checkpoint from an abandoned path",
    (sim) => {
      const start = sim.checkpoint();
      const abandoned = sim.checkpoint();
      sim.rewind(start);
      return abandoned;
    },
  ],
])("%s starts over, and the ticks after it are heard", (_, elsewhere) => {
  const { sim, frame, order } = watch();
  const checkpoint = elsewhere(sim);
  order("a");
  frame();
  order("unheard");
  sim.rewind(checkpoint);
  order("a");
  expect(frame()).toEqual({ jumped: true, events: ["a@1"], repeats: [], objects: [[2, 30]] });
});

test("the ticks of a jump are not heard", () => {
  const { presenter, frame, order } = watch();
  presenter.jump();
  order("a");
  expect(frame()).toMatchObject({ jumped: true, events: [] });
  order("b");
  expect(frame()).toMatchObject({ jumped: false, events: ["b@2"] });
});

test("a moment is past exactly if no rewind has gone back over it", async () => {
  const moves = fc.array(fc.oneof(fc.constant("mark"), fc.constant("load"), fc.nat()), { size: "medium" });
  const agrees = fc.property(moves, (list) => {
    const ancestry = new Ancestry();
    const marks = [ancestry.mark()];
    let path = [...marks];
    for (const move of list) {
      if (move === "mark") {
        marks.push(ancestry.mark());
        path.push(marks.at(-1));
        continue;
      }
      const moment = move === "load" ? undefined : marks[move % marks.length];
      expect(ancestry.goTo(moment)).toBe(path.includes(moment));
      path = path.slice(0, path.indexOf(moment) + 1);
    }
  });
  await fc.assert(agrees, { seed: 1, numRuns: 300 });
});

import { expect, test } from "bun:test";
import { action, animation, clock, createSim, defineGame, every, field, resource, restoreSim } from "ticktape";
import { plainHash } from "../snapshot/plain-hash.js";

const Own = clock("$own");
const Wake = action.button("wake");
const Seen = resource("Seen", { beats: field.i32, own: field.i32, due: field.i32, rang: field.i32 });
const count =
  (key) =>
  ({ world }) =>
    void world.resource(Seen)[key]++;
function watch({ world, input, time }) {
  if (input.pressed(Wake)) time.setScale(1);
  if (time.justReached(world.resource(Seen).due)) world.resource(Seen).rang += time.tick;
}
const game = defineGame({
  id: "clocks",
  clocks: [Own],
  actions: [Wake],
  resources: [Seen],
  setup({ world, time }) {
    world.setName(world.spawn(), "hero");
    world.resource(Seen).due = time.after(9);
  },
  stages: { update: [watch, every(1, count("beats")), every(10, count("own"), { clock: Own })] },
  debug: { poses: { scale: ({ time }, scale, own) => (own ? time.of(Own) : time).setScale(scale) } },
});
function at(scale) {
  const sim = createSim(game, { seed: 1 });
  sim.debug.scale(scale);
  return sim;
}

test.each([
  [0, 0, 0],
  [0.3, 30, 30],
  [2, 200, 5],
])("at scale %d, timers follow their own clock", (scale, beats, rang) => {
  const sim = at(scale);
  sim.step(100);
  expect([sim.tick, sim.time.now, sim.time.dt, sim.time.of(Own).now]).toEqual([100, beats, scale / 60, 100]);
  expect(sim.world.resource(Seen)).toMatchObject({ beats, rang, own: 10 });
});

test("nothing drifts over a million ticks", () => {
  const sim = at(0.3);
  sim.step(1_000_000);
  expect([sim.time.now, sim.time.elapsed, sim.world.resource(Seen).beats]).toEqual([300_000, 5000, 300_000]);
});

test("a game can end its own pause", () => {
  const sim = at(0);
  sim.step(5);
  sim.press("wake");
  sim.step(3);
  expect([sim.time.scale, sim.time.now]).toEqual([1, 2]);
});

test("clocks, names, deadlines and animations survive a save at any tick, and hash as documented", () => {
  const walk = animation([2, 3]);
  const [whole, first] = [at(0.3), at(0.3)];
  let sim = first;
  for (const run of [whole, sim]) run.debug.scale(1 / 3, true);
  while (whole.tick < 40) {
    sim = restoreSim(game, JSON.parse(JSON.stringify(sim.snapshot()))).value;
    for (const run of [whole, sim]) run.step();
    expect([sim.hash(), plainHash(sim.snapshot())]).toEqual([whole.hash(), whole.hash()]);
  }
  expect([sim.world.resource(Seen).rang, walk.frameAt(sim.time.now), sim.world.named("hero")]).toEqual([30, 1, 1]);
});

test("an animation loops or holds, in whole ticks", () => {
  const once = animation([1, 2], { loop: false });
  expect([0, 1, 2, 3].map(animation([1, 2]).frameAt)).toEqual([0, 1, 1, 0]);
  expect([once.frameAt(9), once.doneAt(2), once.doneAt(3)]).toEqual([1, false, true]);
  expect(() => animation([1.5])).toThrow("whole ticks");
});

test("a bad scale, an outside write and an undeclared clock are refused", () => {
  for (const scale of [-1, 101, Number.NaN, "1"]) expect(() => at(scale)).toThrow("from 0 to 100");
  expect(() => at(1).time.setScale(0)).toThrow("time scale");
  expect(() => at(1).time.of(clock("other"))).toThrow("add other to clocks");
});

import { expect, test } from "bun:test";
import { createSim, defineGame, external } from "ticktape";
import { PausableGame, SystemTimes } from "../../src/replay/internal.ts";

let clock = 0;
let pauseAt = -1;
function spend(ms) {
  clock += ms;
}
const Costly = external("Costly", { create: () => ({}), observe: () => ({ spent: spend(1000) ?? 0 }) });

const game = defineGame({
  id: "timed",
  externals: [Costly],
  setup: () => spend(500),
  levels: { first: () => {}, second: () => spend(4) },
  stages: {
    update: [
      function steady({ time, changeLevel }) {
        spend(time.tick === pauseAt ? 100 : 2);
        if (time.tick === 30) changeLevel("second");
      },
      function spiky({ time }) {
        spend(time.tick === 7 ? 9 : 1);
      },
    ],
  },
});

function timed(from, to, pause = -1) {
  pauseAt = pause;
  const times = new SystemTimes(game, from, to, () => clock);
  const sim = createSim({ ...game, probes: [{ enter: () => spend(10_000) }] }, { seed: 1 });
  sim.attach(times);
  sim.step(30);
  return times;
}

test("it times the systems of its ticks, and neither other probes nor the observing of externals", () => {
  const times = timed(5, 8);
  expect([...times.tickTimes()]).toEqual([3, 3, 11, 3]);
  const { systems, slowest } = times.profile();
  expect(systems).toEqual([
    { system: "spiky", totalMs: 12, worstMs: 9, worstTick: 7 },
    { system: "steady", totalMs: 8, worstMs: 2, worstTick: 5 },
  ]);
  expect(slowest.slice(0, 2)).toEqual([
    { tick: 7, ms: 11, system: "spiky", systemMs: 9 },
    { tick: 5, ms: 3, system: "steady", systemMs: 2 },
  ]);
});

test("a pause that only one play has is not a slow tick", () => {
  expect(timed(1, 20, 3).profile().slowest[0].tick).toBe(3);
  const { slowest } = timed(1, 20, 3)
    .keepLeast(timed(1, 20, 12))
    .profile();
  expect(slowest.map(({ ms }) => ms)).toEqual([11, 3, 3, 3, 3, 3, 3, 3, 3, 3]);
});

test("opening a level counts in the tick that asked for it", () => {
  expect(timed(1, 30).profile().slowest[0]).toEqual({ tick: 30, ms: 507, system: "setup", systemMs: 500 });
});

test("a pausable game plays the same, and is due until its tick and system have come", () => {
  const pausable = new PausableGame(game);
  expect(pausable.systems).toEqual(["setup", "level first", "level second", "steady", "spiky"]);
  const [sim, plain] = [pausable.game, game].map((played) => createSim(played, { seed: 1 }));
  const dueAfter = [];
  sim.attach({ leave: (system, { tick }) => pausable.due && dueAfter.push(`${tick} ${system}`) });
  pausable.due = { tick: 3, system: "spiky" };
  sim.step(40);
  plain.step(40);
  expect(dueAfter.at(-1)).toBe("3 steady");
  expect(sim.hash()).toBe(plain.hash());
});

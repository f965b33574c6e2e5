import { expect, test } from "bun:test";
import { createFrameDriver, createManualClock, createRng, createSim, defineGame } from "ticktape";

const game = defineGame({
  id: "paced",
  stages: { update: [({ rng }) => void rng.next()] },
  debug: { poses: { scale: ({ time }, scale) => time.setScale(scale) } },
});

function rig(options) {
  const [sim, clock] = [createSim(game, { seed: 1 }), createManualClock()];
  const driver = createFrameDriver({ sim, clock, ...options });
  function frame(ms = 1000 / 60) {
    clock.advance(ms);
    return driver.frame();
  }
  return { sim, clock, driver, frame };
}

test.each([30, 50, 60, 75, 144])("%d Hz gives 60 ticks in each second of an hour, and the same hash", (hz) => {
  const { sim, frame } = rig();
  const perSecond = new Set();
  for (let second = 0; second < 3600; second++) {
    let ticks = 0;
    for (let index = 0; index < hz; index++) ticks += frame(1000 / hz).ticks;
    perSecond.add(ticks);
  }
  expect([...perSecond]).toEqual([60]);
  const plain = createSim(game, { seed: 1 });
  plain.step(216_000);
  expect(sim.hash()).toBe(plain.hash());
});

test.each([60, 59.94])("a wobbling %d Hz display gets one tick a frame, but for what it truly owes", (hz) => {
  const { clock, frame } = rig();
  const noise = createRng(1);
  const ticks = Array.from(
    { length: 6000 },
    (_, at) => frame(((at + 1) * 1000) / hz + noise.next() * 4 - 2 - clock()).ticks,
  );
  expect(ticks).not.toContain(0);
  expect(Math.abs(ticks.filter((count) => count === 2).length - (360_000 / hz - 6000))).toBeLessThan(hz === 60 ? 1 : 2);
});

test("a hidden tab and a clock that goes back cause no rush and no spike", () => {
  const { frame } = rig();
  frame();
  expect(frame(600_000)).toMatchObject({ ticks: 15, delta: expect.closeTo(1 / 60, 6) });
  expect(frame(-5000)).toMatchObject({ ticks: 0, delta: 0 });
  expect(frame()).toMatchObject({ ticks: 1, delta: expect.closeTo(1 / 60, 6) });
});

test("alpha is the part of a tick left over", () => {
  const { frame } = rig();
  expect([frame(10), frame(10)]).toMatchObject([
    { ticks: 0, alpha: expect.closeTo(0.6) },
    { ticks: 1, alpha: expect.closeTo(0.2) },
  ]);
});

test("pause, single step and speed are layered over the game's scale", () => {
  const { sim, clock, driver, frame } = rig();
  frame();
  driver.pause();
  expect(frame()).toEqual({ ticks: 0, alpha: 1, delta: 0 });
  driver.stepOnce();
  expect([sim.tick, driver.paused]).toEqual([2, true]);
  clock.advance(200);
  driver.resume();
  expect(frame()).toMatchObject({ ticks: 1, delta: expect.closeTo(1 / 60, 6) });
  sim.debug.scale(0);
  expect(frame()).toMatchObject({ ticks: 1, delta: 0 });
  sim.debug.scale(0.3);
  driver.speed = 2;
  expect(frame()).toMatchObject({ ticks: 2, delta: expect.closeTo(0.01, 6) });
});

test("the frame after single steps has their time, by the game's scale, and the next has none", () => {
  const { sim, driver, frame } = rig();
  sim.debug.scale(0.5);
  driver.stepOnce();
  driver.stepOnce();
  expect([frame(500).delta, frame().delta]).toEqual([expect.closeTo(1 / 60, 9), 0]);
});

test("step replaces sim.step, and may pause in mid-frame", () => {
  let calls = 0;
  const { sim, driver, frame } = rig({ step: () => ++calls === 3 && driver.pause() });
  expect([frame(100).ticks, sim.tick]).toEqual([3, 0]);
});

test("bad options are refused by name", () => {
  expect(() => rig({ maxCatchUpSeconds: 0 })).toThrow("maxCatchUpSeconds");
  expect(() => rig({ clock: () => Number.NaN })).toThrow("the clock's time");
  expect(() => Object.assign(rig().driver, { speed: -1 })).toThrow("speed");
});

import { expect, test } from "bun:test";
import { component, createSim, defineGame, every, field } from "ticktape";
import { errorOf, gameOf, reload, simOf, Tag } from "../games.js";

const say =
  (type) =>
  ({ emit }) =>
    emit(type);
const told = (sim, filter) =>
  sim
    .events(filter)
    .map(({ tick, type }) => `${tick}${type}`)
    .join(" ");

test("setup, the level, stages and systems run in the order written", () => {
  const levels = { one: say("one"), two: say("two") };
  const game = gameOf({ setup: say("setup"), levels, stages: { z: [say("c"), say("b")], a: [say("a")] } });
  const sim = createSim(game, { seed: 0, level: "two" });
  sim.step();
  expect(told(sim)).toBe("0setup 0two 1c 1b 1a");
});

test("every fires on its period and phase, and the journal filters", () => {
  const sim = simOf(every(3, say("a")), every(3, say("b"), { phase: 1 }));
  sim.step(7);
  expect(told(sim)).toBe("1b 3a 4b 6a 7b");
  expect(told(sim, "a")).toBe("3a 6a");
  expect(told(sim, { type: "b", from: 4, to: 6 })).toBe("4b");
  expect(told(sim, ({ tick }) => tick > 6)).toBe("7b");
});

test("the journal is bounded, follows a rewind, drains, and is not forked", () => {
  const sim = simOf(say("a"));
  sim.step(2);
  const checkpoint = sim.checkpoint();
  sim.step(3);
  sim.rewind(checkpoint);
  expect([told(sim), told(sim.fork())]).toEqual(["1a 2a", ""]);
  sim.step(24_998);
  const events = sim.drainEvents();
  expect([events.length, events[0].tick, sim.events().length]).toEqual([10_000, 15_001, 0]);
});

test("the first end wins, its tick finishes, and later steps do nothing", () => {
  const sim = simOf(
    ({ end }) => end({ result: "win", cause: "luck" }),
    ({ end }) => end({ result: "loss" }),
    say("a"),
  );
  sim.step(5);
  const loaded = reload(sim);
  loaded.step();
  expect([told(sim), loaded.tick, loaded.outcome]).toEqual(["1a", 1, { result: "win", cause: "luck" }]);
});

test("a throwing system stops the run by tick and name, until a rewind", () => {
  const cause = new Error("boom");
  function explode({ world }) {
    world.spawn();
    throw cause;
  }
  const sim = simOf(every(3, explode));
  const [start, hash] = [sim.checkpoint(), sim.hash()];
  expect(errorOf(() => sim.step(9))).toMatchObject({ code: "system-failed", tick: 3, system: "explode", cause });
  expect(() => sim.step()).toThrow("boom");
  expect(() => sim.snapshot()).toThrow("half run");
  expect(sim.tick).toBe(2);
  sim.rewind(start);
  expect(sim.hash()).toBe(hash);
  sim.step(2);
});

test("async and generator systems are refused, and cannot write later", async () => {
  const sim = simOf(async ({ world }) => world.spawn(await Tag()));
  expect(() => sim.step()).toThrow("returned a promise");
  await Bun.sleep(0);
  expect(sim.world.count()).toBe(0);
  expect(() =>
    simOf(function* () {
      yield;
    }).step(),
  ).toThrow("generator");
});

test.each([
  [{ stages: { pre_advance: [] } }, "pre_advance"],
  [{ stages: { 1: [] } }, "with a word"],
  [{ stages: { update: [undefined] } }, "update[0]"],
  [{ components: [Tag, component("Tag")] }, "twice"],
  [{ tickRate: 0.5 }, "tickRate"],
  [{ system: [] }, "unknown key"],
  [{ config: { speed: 1 } }, "config.speed"],
  [{ config: { $a: field.f64 } }, "reserved"],
])("bad definition %# is refused", (parts, words) => {
  const { code, message } = errorOf(() => defineGame({ id: "bad", stages: {}, ...parts }));
  expect([code, message]).toEqual(["bad-definition", expect.stringContaining(words)]);
});

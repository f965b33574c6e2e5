import { describe, expect, test } from "bun:test";
import { action, createSim, defineGame, diffSnapshots, external, restoreSim } from "ticktape";
import { playOut } from "ticktape/bots";
import {
  decodeReplay,
  decodeSave,
  encodeReplay,
  encodeSave,
  makeFixture,
  record,
  startFlightRecorder,
  verifyReplay,
} from "ticktape/replay";
import { plainHash } from "./snapshot/plain-hash.js";

const UNSAVABLE = { save: undefined, load: undefined };

/** `order` is in no observation, and decides the future through the order of its keys. */
function swarm(adapter = {}, { push = 1, odd = Number.NaN, ...definition } = {}) {
  const living = new Set();
  const keep = (instance) => living.add(instance) && instance;
  const Swarm = external("Swarm", {
    create: ({ rng }) => keep({ xs: Float32Array.of(rng.next(), -0, odd), order: { z: 1, a: 2 }, count: 0 }),
    observe: ({ xs, count }) => ({ bodies: [{ x: xs[0], $odd: null }], xs, count }),
    save: (instance) => instance,
    load: keep,
    dispose: (instance) => expect(living.delete(instance)).toBe(true),
    ...adapter,
  });
  function fly({ world, time }) {
    const instance = world.external(Swarm);
    instance.xs[0] += Object.values(instance.order)[0] * (time.tick < 20 ? 1 : push);
    instance.count++;
  }
  return {
    Swarm,
    living,
    game: defineGame({ id: "swarm", externals: [Swarm], stages: { update: [fly] }, ...definition }),
  };
}

function started(game, ticks = 5) {
  const sim = createSim(game, { seed: 1 });
  sim.step(ticks);
  return sim;
}

test("what is observed is hashed as the docs say, and compared by path", () => {
  const [sim, other] = [1, 2].map((push) => started(swarm({}, { push }).game, 20));
  expect(sim.hash()).toBe(plainHash(sim.snapshot()));
  expect(diffSnapshots(sim.snapshot(), other.snapshot()).map(({ path }) => path)).toEqual([
    "Swarm.bodies[0].x",
    "Swarm.xs[0]",
  ]);
});

test.each(["$gold", "$", "$$", "", "constructor", "toJSON", "__proto__"])(
  "the observed key %p is like any other",
  (key) => {
    const [game, changed] = [1, 2].map((push) => swarm({ observe: ({ xs }) => ({ [key]: xs[0] }) }, { push }).game);
    const sim = createSim(game, { seed: 1 });
    const recorder = record(sim);
    sim.step(25);
    expect(sim.hash()).toBe(plainHash(sim.snapshot()));
    expect(decodeSave(game, encodeSave(sim)).value.hash()).toBe(sim.hash());
    const fixture = decodeReplay(encodeReplay(makeFixture(game, recorder.finish()))).value;
    expect(verifyReplay(game, fixture).status).toBe("passed");
    const failed = verifyReplay(changed, fixture);
    expect(failed).toMatchObject({ status: "diverged", tick: 20, playsTheSame: false });
    expect(failed.divergence.keyframe.differences).toHaveLength(1);
  },
);

test("a save, a fork and a rewind have the same future, and every instance is disposed of once", () => {
  const { game, living } = swarm();
  const sim = started(game);
  const [checkpoint, copies] = [sim.checkpoint(), [sim.fork(), decodeSave(game, encodeSave(sim)).value]];
  sim.step(10);
  const expected = sim.hash();
  for (let again = 0; again < 2; again++) {
    sim.rewind(checkpoint);
    sim.step(10);
    expect(sim.hash()).toBe(expected);
  }
  for (const copy of copies) copy.step(10);
  expect(copies.map((copy) => copy.hash())).toEqual([expected, expected]);
  for (const made of [sim, ...copies]) made.dispose();
  expect(living.size).toBe(0);
  expect(() => sim.step()).toThrow("the external Swarm has been disposed of");
});

test.each([
  [{ observe: () => ({ list: [{ at: new Map() }] }) }, "Swarm.list[0].at is a Map instance"],
  [{ observe: () => ({ big: new BigInt64Array(1) }) }, "Swarm.big is a BigInt64Array instance"],
  [{ observe: () => undefined }, "Swarm.value is undefined"],
  [{ create: async () => ({}) }, "Swarm must return its instance, got a Promise instance; a run cannot wait"],
  [{ save: () => ({ when: new Date(0) }) }, "Swarm.save().when is a Date instance"],
])("%o is refused by path", (adapter, message) => {
  expect(() => started(swarm(adapter).game).snapshot()).toThrow(message);
});

test.each([
  [() => null, "load of the external Swarm must return its instance, got null"],
  [() => JSON.parse("{"), "load of the external Swarm threw"],
])("a load that fails refuses the save", (load, message) => {
  const sim = started(swarm().game);
  expect(restoreSim(swarm({ load }).game, sim.snapshot()).error.message).toContain(message);
});

test("a snapshot that lacks the saved data is refused", () => {
  const { game } = swarm();
  expect(restoreSim(game, { ...started(game).snapshot(), saved: undefined }).error.message).toContain(
    "saved.Swarm must be",
  );
});

test("a rewind through a load that loses something names it", () => {
  const sim = started(swarm({ load: (saved) => ({ ...saved, count: 0 }), dispose() {} }).game);
  sim.rewind(sim.checkpoint());
  expect(() => sim.step()).toThrow("save and load of the external Swarm do not bring back Swarm.count");
});

test("a change between ticks stops the next one, by its path", () => {
  const { game, Swarm } = swarm();
  const sim = started(game);
  const held = sim.world.external(Swarm);
  sim.step();
  held.xs[1] = 0;
  expect(() => sim.step()).toThrow("Swarm.xs[1] was changed from outside the game");
});

test("a change of level makes it anew, unless it is kept", () => {
  const counts = [false, true].map((isKept) => {
    const poses = { leave: ({ changeLevel }) => changeLevel("two", { keep: isKept ? [made.Swarm] : [] }) };
    const made = swarm({}, { levels: { one() {}, two() {} }, debug: { poses } });
    const sim = started(made.game);
    sim.debug.leave();
    return [sim.world.external(made.Swarm).count, made.living.size];
  });
  expect(counts).toEqual([
    [0, 1],
    [5, 1],
  ]);
});

describe("without save and load", () => {
  const { game } = swarm(UNSAVABLE);

  test.each([(sim) => sim.snapshot(), (sim) => sim.fork(), (sim) => sim.checkpoint(), (sim) => record(sim)])(
    "%s is refused with the reason",
    (use) => {
      expect(() => use(started(game))).toThrow("the external Swarm has no save and load");
    },
  );

  test("a bug report is the whole run, which verifies and tells a change", () => {
    const { game } = swarm(UNSAVABLE, { odd: 0 });
    const sim = createSim(game, { seed: 1 });
    const recorder = startFlightRecorder(sim);
    sim.step(4000);
    const replay = decodeReplay(encodeReplay(makeFixture(game, recorder.replay({ seconds: 1 })))).value;
    expect(verifyReplay(game, replay)).toMatchObject({ status: "passed", ticks: 4000 });
    expect(verifyReplay(swarm(UNSAVABLE, { push: 2, odd: 0 }).game, replay)).toMatchObject({
      tick: 20,
      fields: { changed: ["Swarm.bodies", "Swarm.xs"] },
    });
  });

  test("a NaN in what is observed fails its run, as one in a field does", () => {
    const faults = [{ kind: "nan", tick: 0, system: "create Swarm", path: "Swarm.xs[2]" }];
    expect(verifyReplay(game, record(createSim(game, { seed: 1 })).finish())).toMatchObject({ ok: false, faults });
  });

  test("a run whose first level opens another is recorded from the first", () => {
    const made = swarm(UNSAVABLE, { odd: 0, levels: { menu: ({ changeLevel }) => changeLevel("yard"), yard() {} } });
    const sim = createSim(made.game, { seed: 1 });
    const recorder = record(sim);
    sim.step(5);
    expect(verifyReplay(made.game, recorder.finish())).toMatchObject({ status: "passed", ticks: 5 });
  });

  test("a pose that changes it and then throws is not taken to be undone", () => {
    const botch = ({ world }) => [world.external(made.Swarm).count++, JSON.parse("{")];
    const made = swarm(UNSAVABLE, { debug: { poses: { botch } } });
    const sim = started(made.game);
    expect(() => sim.debug.botch()).toThrow("pose botch");
    expect(() => sim.step()).toThrow("Swarm.count was changed");
  });
});

describe("a live sim whose state is in a module", () => {
  function counter(ticks) {
    const state = { count: 0 };
    const Shared = external("Shared", {
      create: () => Object.assign(state, { count: 0 }),
      observe: () => state,
      save: () => state,
      load: (saved) => Object.assign(state, saved),
    });
    const game = defineGame({ id: "shared", externals: [Shared], stages: { update: [() => state.count++] } });
    return { state, Shared, game, sim: started(game, ticks) };
  }

  test("is not moved by a bug report", () => {
    const { state, game, sim } = counter(0);
    const recorder = startFlightRecorder(sim);
    sim.step(300);
    const report = decodeReplay(encodeReplay(recorder.replay({ seconds: 2 }))).value;
    sim.step();
    expect(state.count).toBe(301);
    expect(verifyReplay(game, report)).toMatchObject({ status: "passed", ticks: 120 });
  });

  test("goes on as before once newer sims are disposed of, however they nest", () => {
    const { state, game, sim } = counter();
    const outer = started(game, 20);
    started(game, 70).dispose();
    outer.step();
    expect(state.count).toBe(21);
    outer.dispose();
    sim.step();
    expect(state.count).toBe(6);
  });

  test("is not moved by a bot's forks that nobody disposes of", () => {
    const { state, Shared } = counter();
    const bot = { legalActions: () => [[], [{ type: "press", name: "go" }]], evaluate: () => ({}), weights: {} };
    const stages = { update: [() => state.count++] };
    const game = defineGame({ id: "bot", externals: [Shared], actions: [action.button("go")], stages, bot });
    function choose({ choices, imagine }) {
      imagine().fork().step(50);
      return choices[0];
    }
    const sim = createSim(game, { seed: 1 });
    playOut(sim, { name: "forgetful", begin: () => choose }, { maxDecisions: 3 });
    expect(sim.snapshot().parts.Shared.count).toBe(sim.tick);
    expect(sim.tick).toBeGreaterThan(2);
  });

  test("is not taken back to where it was when a newer sim began", () => {
    const { state, game, sim } = counter();
    const other = started(game);
    sim.step(2);
    other.step();
    other.dispose();
    expect([sim.snapshot().parts.Shared.count, state.count]).toEqual([7, 8]);
  });

  test("still reports a change from outside that came before the newer sim", () => {
    const { Shared, game, sim } = counter();
    sim.world.external(Shared).count = 40;
    started(game, 1).dispose();
    expect(() => sim.step()).toThrow("Shared.count was changed from outside the game");
  });
});

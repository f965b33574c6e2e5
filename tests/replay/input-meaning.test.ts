import { describe, expect, test } from "bun:test";
import { generatedInputs } from "../../src/bots/fuzz/random-input.ts";
import { action, component, createSim, defineGame, field, restoreSim } from "../../src/core/index.ts";
import { makeFixture } from "../../src/replay/history/make-fixture.ts";
import { findReferences } from "../../src/replay/history/references.ts";
import { decodeReplay, encodeReplay, record, startFlightRecorder, verifyReplay } from "../../src/replay/index.ts";
import { migrateReplay } from "../../src/replay/playback/migrate-replay.ts";
import { rerunReplay } from "../../src/replay/recording/rerun.ts";
import { openTimeline } from "../../src/replay/timeline/timeline.ts";
import { unwrap } from "../../src/values/failure.ts";
import { createTestWorld } from "../../tools/testing/create-test-world.ts";

const Body = component("Body", { x: field.f64 });
const Spark = component("Spark", { size: field.f64 });
const OLD = { button: "hop", intent: "shove", key: "whom", level: "cave", pose: "place", setting: "speed" };
const NEW = { button: "jump", intent: "push", key: "target", level: "grotto", pose: "put", setting: "pace" };

function gameOf(names, { speed = 2, hasSpark = false, ...rest } = {}) {
  const Button = action.button(names.button);
  const Intent = action.intent(names.intent, { [names.key]: field.entity, by: field.f64 });
  return defineGame({
    id: "meaning",
    components: [Body, Spark],
    actions: [Button, Intent],
    config: { [names.setting]: field.json(speed), spare: field.f64 },
    levels: {
      [names.level]({ world }) {
        if (hasSpark) world.spawn(Spark({ size: 1 }));
        for (const x of [10, 20]) world.spawn(Body({ x }));
      },
    },
    debug: {
      poses: {
        [names.pose]({ world }, entity, x) {
          world.get(entity, Body).x = x;
        },
      },
    },
    stages: {
      update: [
        function move({ world, input, config }) {
          for (const entity of world.entities([Body]))
            if (input.held(Button)) world.get(entity, Body).x += config[names.setting];
          for (const payload of input.intents(Intent)) world.get(payload[names.key], Body).x += payload.by;
        },
      ],
    },
    ...rest,
  });
}

function rename({ level, config: { speed, ...config }, actions }) {
  for (const given of actions) {
    given.name = { hop: "jump", shove: "push", place: "put" }[given.name];
    if (given.payload) given.payload = { target: given.payload.whom, by: given.payload.by };
  }
  return { level: level === "cave" ? "grotto" : level, config: { ...config, pace: speed }, actions };
}

const old = gameOf(OLD, { version: 1 });
const migratedBy = (inputs, more) => gameOf(NEW, { version: 2, migrations: { 2: { inputs } }, ...more });

function fixtureOf(sim) {
  const recorder = record(sim);
  sim.press("hop");
  sim.step(3);
  sim.dispatch("shove", { whom: 2, by: -0 });
  sim.step(2);
  sim.pose("place", [1, 77]);
  sim.step(2);
  return unwrap(decodeReplay(encodeReplay(makeFixture(old, recorder.finish()))));
}
const fixture = (config) => fixtureOf(createSim(old, { seed: 1, config }));

describe("a replay's config", () => {
  test("is what was given, even if that is the default", () => {
    expect(fixture().config).toEqual({});
    expect(fixture({ speed: 2 }).config).toEqual({ speed: 2 });
    expect(generatedInputs(old, { seed: 1, ticks: 1, config: { spare: 0 } }, []).config).toEqual({ spare: 0 });
    expect(createTestWorld(old, { seed: 1, config: { spare: 0 } }).replay().config).toEqual({ spare: 0 });
  });

  test("follows a changed default, unless the value was chosen", () => {
    const faster = gameOf(OLD, { version: 1, speed: 3 });
    expect(verifyReplay(faster, fixture())).toMatchObject({ status: "diverged", playsTheSame: false });
    expect(verifyReplay(faster, fixture({ speed: 2 })).status).toBe("passed");
  });

  test("stays as chosen through a fork, a restart and a config that is passed on", () => {
    const first = createSim(old, { seed: 1, config: { speed: 2 } });
    const sim = createSim(old, { seed: 2, config: { spare: 5 } });
    const recorder = startFlightRecorder(sim);
    sim.rewind(createSim(old, { seed: 3, config: first.fork().config }).checkpoint());
    expect(recorder.replay().config).toEqual({ speed: 2 });
  });

  test("is whole with a start state, and a restart from there chooses only what differs", () => {
    const loaded = unwrap(restoreSim(old, createSim(old, { seed: 1, config: { spare: 5 } }).snapshot()));
    expect(fixtureOf(loaded).config).toEqual({ spare: 5, speed: 2 });
    expect(fixture(loaded.config).config).toEqual({ spare: 5 });
  });
});

describe("a migration of inputs", () => {
  const game = migratedBy(rename);

  test("makes a pure rename play the same, and a rerun has today's names", () => {
    for (const recorded of [fixture(), fixture({ speed: 5 })]) {
      expect(verifyReplay(game, recorded)).toMatchObject({ playsTheSame: true, migratedFrom: 1 });
    }
    const { replay } = rerunReplay(game, fixture({ speed: 5 }));
    expect(replay).toMatchObject({ level: "grotto", config: { pace: 5 }, game: { version: 2 } });
    expect(replay.actions.map(({ name }) => name)).toEqual(["jump", "push", "put"]);
    expect(replay.actions[1].payload).toEqual({ target: 2, by: { $: "-0" } });
    expect(migrateReplay(game, replay)).toBe(replay);
    expect(verifyReplay(game, replay).status).toBe("passed");
  });

  test("reaches the timeline", () => {
    expect(unwrap(openTimeline(game, fixture())).replay.actions[0].name).toBe("jump");
  });

  test("keeps the entities that a renamed intent and a renamed pose meant", () => {
    const { actions } = findReferences(migratedBy(rename, { hasSpark: true }), fixture()).inputs;
    expect([actions[1].payload.target, actions[2].args]).toEqual([3, [2, 77]]);
  });

  test("serves a save and a start state", () => {
    const sim = createSim(old, { seed: 1, config: { speed: 5 } });
    sim.press("hop");
    sim.step();
    const started = fixtureOf(sim.fork());
    sim.dispatch("shove", { whom: 2, by: 1 });
    expect(unwrap(restoreSim(game, sim.snapshot())).snapshot()).toMatchObject({
      level: "grotto",
      config: { pace: 5 },
      held: [{ name: "jump" }],
      pending: [{ name: "push", payload: { target: 2 } }],
    });
    expect(verifyReplay(game, started).playsTheSame).toBe(true);
    const { replay } = rerunReplay(game, started);
    expect(verifyReplay(game, unwrap(decodeReplay(encodeReplay(replay)))).status).toBe("passed");
  });

  test("is suggested when the inputs do not fit", () => {
    for (const unmigrated of [
      gameOf(NEW, { version: 1 }),
      gameOf(NEW, { version: 2, migrations: { 2: (save) => save } }),
    ])
      expect(verifyReplay(unmigrated, fixture()).error.message).toMatch(/"cave".*a migration of inputs .* can mend/s);
  });

  test.each([
    [() => JSON.parse("{"), "the migration of inputs to version 2 threw"],
    [() => {}, "what the migration of inputs to version 2 returns"],
    [({ level, actions }) => ({ level, actions }), "after the migration of inputs to version 2, inputs.config"],
    [(inputs) => ({ ...inputs, actions: [{ tick: 99, type: "press", name: "jump" }] }), "inputs.actions[0].tick"],
  ])("that fails is named in the refusal %#", (inputs, words) => {
    expect(verifyReplay(migratedBy(inputs), fixture()).error.message).toContain(words);
  });
});

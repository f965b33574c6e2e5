import { expect, test } from "bun:test";
import { action, component, createSim, defineGame, field } from "ticktape";
import { playOut, random } from "ticktape/bots";
import { verifyReplay } from "ticktape/replay";
import { findFault } from "../../src/bots/fuzz/failing-run.ts";
import { rerunReplay } from "../../src/replay/internal.ts";
import { recorded, throughFile } from "./probe.ts";

const Body = component("Body", { x: field.f64, speed: field.f64 });

/** `spoil` runs at tick 7, between two sound systems. */
function kite({ start = 1, spoil = () => {}, mend = () => {}, invariants = {} } = {}) {
  return defineGame({
    id: "kite",
    components: [Body],
    actions: [action.button("tug")],
    invariants,
    setup: ({ world }) => void world.spawn(Body({ speed: start })),
    stages: {
      update: [
        function calm() {},
        function gust({ world, time }) {
          if (time.tick === 7) spoil(world.get(1, Body));
        },
        function move({ world }) {
          const body = world.get(1, Body);
          mend(body);
          body.x += body.speed;
        },
      ],
    },
    debug: { poses: { cut: ({ world }) => void Object.assign(world.get(1, Body), { speed: 0 / 0 }) } },
    bot: { legalActions: () => [[]], evaluate: () => ({ margins: { slack: 1 } }), weights: { slack: 1 } },
  });
}

const spoil = (body) => Object.assign(body, { speed: 0 / 0 });
const play = (sim) => sim.step(20);
const cutAt = (tick) => (sim) => {
  sim.step(tick);
  sim.debug.cut();
  sim.step(20 - tick);
};

test.each([
  ["a system", { spoil }, play, 7, "gust"],
  ["setup", { start: 0 / 0 }, play, 0, "setup"],
  ["a pose", {}, cutAt(4), 4, "pose cut"],
  ["a closing pose", {}, cutAt(20), 20, "pose cut"],
])("a NaN from %s is the same fault to verify, a rerun and the fuzzer", (_, options, script, tick, system) => {
  const game = kite(options);
  const replay = throughFile(recorded(game, script).replay);
  const fault = { kind: "nan", tick, system, entity: 1, path: "Body.speed" };
  expect(verifyReplay(game, replay)).toMatchObject({ ok: false, status: "broken", tick, faults: [fault] });
  expect(rerunReplay(game, replay, { health: "exact" }).faults).toEqual([fault]);
  expect(findFault(game, replay).fault).toEqual(fault);
});

test("a NaN that is gone by the end of its tick is a fault to none of them", () => {
  const game = kite({ spoil, mend: (body) => Object.assign(body, { speed: body.speed || 0 }) });
  const { replay } = recorded(game, play);
  expect(verifyReplay(game, replay).status).toBe("passed");
  expect(findFault(game, replay)).toBeUndefined();
});

test("a NaN that a change brings is reported with the divergence", () => {
  const { replay } = recorded(kite(), play);
  expect(verifyReplay(kite({ spoil }), replay)).toMatchObject({
    status: "diverged",
    faults: [{ kind: "nan", tick: 7, system: "gust" }],
  });
});

test("a play-out ends at a NaN, as it does at a broken invariant", () => {
  expect(playOut(createSim(kite({ spoil }), { seed: 1 }), random())).toMatchObject({
    result: "crash",
    tick: 7,
    cause: expect.stringMatching(/^Body\.\w+ holds a NaN$/),
  });
});

test("a file from before format 3 passes with its NaN, which it names, and with no other fault", () => {
  const { expected, ...inputs } = recorded(kite({ spoil }), play).replay;
  const old = { ...inputs, expected: { ...expected, eventChecks: undefined } };
  expect(verifyReplay(kite({ spoil }), old)).toMatchObject({ status: "passed", oldNaN: { tick: 7, system: "gust" } });
  const invariants = { early: ({ time }) => time.tick < 9 };
  expect(verifyReplay(kite({ spoil, invariants }), old).status).toBe("broken");
});

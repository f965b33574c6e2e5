import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createSim } from "ticktape";
import { script } from "../arbitraries.js";
import { Aim, Buy, busy, errorOf, Jump, Move, simOf } from "../games.js";

function seen(read, give) {
  const sim = simOf(({ input, emit }) => emit("saw", read(input)));
  give(sim);
  sim.step(2);
  return sim.events().map(({ payload }) => payload);
}

test("a tap before the first tick is pressed and released in tick 1, and never held", () => {
  const read = (input) => [input.pressed(Jump), input.released(Jump), input.held(Jump)].join();
  expect(seen(read, (sim) => [sim.press("jump"), sim.release("jump")])).toEqual([
    "true,true,false",
    "false,false,false",
  ]);
});

test("axes and pointers are quantised, last, and belong to one player", () => {
  const [, second] = seen(
    (input) => [input.axis(Move), input.axis(Move, 1), input.pointer(Aim)],
    (sim) => [
      sim.setAxis("move", 1),
      sim.setAxis("move", -0.001),
      sim.setAxis("move", -0.3, 1),
      sim.setPointer("aim", 0.1, -0),
    ],
  );
  expect(second).toEqual([0, -38 / 128, { x: 26 / 256, y: 0 }]);
});

test("intents arrive whole and in order, though the caller reuses the payload", () => {
  const payload = { item: "axe", extra: { slot: 1 } };
  function give(sim) {
    sim.dispatch("buy", payload);
    payload.extra.slot = 2;
    sim.dispatch("buy", payload);
    payload.extra.slot = 3;
  }
  expect(seen((input) => input.intents(Buy), give)).toEqual([
    [1, 2].map((slot) => ({ item: "axe", extra: { slot } })),
    [],
  ]);
});

test("bad input is refused and leaves nothing pending", () => {
  const sim = simOf();
  expect(errorOf(() => sim.press("jmup")).code).toBe("unknown-name");
  expect(errorOf(() => sim.dispatch("buy", { iten: "" })).code).toBe("unknown-name");
  expect(errorOf(() => sim.press("move")).code).toBe("bad-call");
  expect(errorOf(() => sim.press("jump", 256)).code).toBe("bad-value");
  for (const value of [999, Number.NaN, "1"]) expect(errorOf(() => sim.setAxis("move", value)).code).toBe("bad-value");
  expect(sim.snapshot().pending).toEqual([]);
});

test("two peers that exchange delayed actions stay in lockstep, whoever's they apply first", async () => {
  await fc.assert(
    fc.property(script, fc.integer({ min: 1, max: 5 }), (ticks, delay) => {
      const peers = [0, 1].map(() => createSim(busy, { seed: 4 }));
      const idle = createSim(busy, { seed: 4 });
      peers.forEach((sim) => void sim.setAxis("move", 1));
      for (let tick = 0; tick < ticks.length + delay; tick++) {
        const due = ticks[tick - delay] ?? [];
        for (const [me, sim] of peers.entries()) {
          for (const action of due) if (action.player === me) sim.act(action);
          for (const action of due) if (action.player !== me) sim.act(structuredClone(action));
          sim.step();
        }
        idle.step();
        expect(peers[0].hash()).toBe(peers[1].hash());
      }
      expect(peers[0].hash()).not.toBe(idle.hash());
    }),
    { seed: 4, numRuns: 20 },
  );
});

test("what waits is judged against the queue, also after a rewind", () => {
  const sim = simOf();
  const waiting = () => sim.snapshot().pending.map(({ type, value }) => value ?? type);
  const empty = sim.checkpoint();
  for (const value of [1, -1]) {
    sim.setAxis("move", value);
    sim.press("jump");
  }
  expect(waiting()).toEqual(["press", -1]);
  sim.setAxis("move", 0);
  expect(waiting()).toEqual(["press"]);
  sim.rewind(empty);
  sim.release("jump");
  sim.press("jump");
  expect(waiting()).toEqual(["press"]);
});

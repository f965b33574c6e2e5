import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createSim } from "ticktape";
import { decodeSave, encodeSave, record, startFlightRecorder, verifyReplay } from "ticktape/replay";
import { probe, Seen, throughFile } from "./probe.ts";

const game = probe();

function flying(played = game) {
  const sim = createSim(played, { seed: 7 });
  return { sim, recorder: startFlightRecorder(sim) };
}

function expectLeadsTo(sim, replay) {
  expect(verifyReplay(game, throughFile(replay)).status).toBe("passed");
  expect(replay.expected.finalHash).toBe(sim.hash());
}

test("exporting does not disturb it: the whole run is what record gives, and a part has the same checks", () => {
  const { sim, recorder } = flying();
  const plain = record(sim);
  sim.press("fire");
  sim.step(100);
  const early = recorder.replay({ seconds: 1 });
  sim.step(4000);
  sim.release("fire");
  const whole = plain.finish();
  expect(recorder.replay()).toEqual(whole);
  expect(recorder.replay({ seconds: 1e9 })).toEqual(whole);
  expect(early).toMatchObject({ start: { tick: 40, held: [{ name: "fire" }] }, length: 60, actions: [] });
  expect(early.expected.checks).toEqual(whole.expected.checks.slice(40, 101));
  expectLeadsTo(sim, recorder.replay({ seconds: 2.5 }));
});

test("past an hour it keeps the latest hour, also through a rewind", () => {
  const { sim, recorder } = flying();
  sim.step(10);
  const forgotten = sim.checkpoint();
  sim.step(229_990);
  const kept = sim.checkpoint();
  sim.step(5000);
  expect(recorder.replay()).toMatchObject({ start: { tick: 18_000 }, length: 217_000 });
  sim.rewind(kept);
  sim.step(7);
  expectLeadsTo(sim, recorder.replay());
  sim.rewind(forgotten);
  expect(recorder.replay()).toMatchObject({ start: { tick: 10 }, length: 0 });
});

test("heavy input shortens what is kept", () => {
  const { sim, recorder } = flying();
  for (let tick = 0; tick < 150; tick++) {
    sim.dispatch("use", { slot: tick, note: "x".repeat(400_000) });
    sim.step();
  }
  const { start, actions } = recorder.replay();
  expect([start.tick, actions.length, actions[0].payload.slot]).toEqual([30, 120, 30]);
});

test("a load gives a start state, and a restart takes it away", () => {
  const { sim, recorder } = flying();
  sim.rewind(decodeSave(game, encodeSave(createSim(game, { seed: 9 }))).value.checkpoint());
  sim.step(5);
  expect(recorder.replay()).toMatchObject({ seed: 9, start: { tick: 0 } });
  sim.rewind(createSim(game, { seed: 9 }).checkpoint());
  sim.step(3);
  expect(recorder.replay()).toMatchObject({ seed: 9, start: null, length: 3 });
});

test("the last moments before a crash reproduce it", () => {
  const broken = probe({ crashAt: 5000 });
  const { sim, recorder } = flying(broken);
  expect(() => sim.step(6000)).toThrow("boom");
  const replay = throughFile(recorder.replay({ seconds: 0.1 }));
  expect(replay.length).toBe(6);
  expect(verifyReplay(broken, replay)).toMatchObject({ status: "crashed", tick: 5000 });
  expect(verifyReplay(game, replay).status).toBe("passed");
});

test("a game with a hidden input gets a longer replay, which shows the divergence", () => {
  let calls = 0;
  function count({ world }) {
    world.resource(Seen).presses = ++calls;
  }
  const leaky = probe({ stages: { update: [count] } });
  const { sim, recorder } = flying(leaky);
  sim.step(3800);
  const replay = recorder.replay({ seconds: 1 });
  expect(replay.start.tick).toBe(3600);
  expect(verifyReplay(leaky, replay)).toMatchObject({ status: "diverged", tick: 3601 });
});

test("any part of any mix of input, poses and rewinds leads to the present", async () => {
  const move = fc.oneof(
    fc.constantFrom(1, 30, 1800, 3600),
    fc.constantFrom("mark", "back", "pose", "press", "release"),
  );
  const property = fc.property(fc.array(move, { maxLength: 14 }), fc.integer({ min: 1, max: 4000 }), (moves, ticks) => {
    const { sim, recorder } = flying();
    const marks = [sim.checkpoint()];
    for (const [index, move] of moves.entries()) {
      if (typeof move === "number") sim.step(move);
      else if (move === "mark") marks.push(sim.checkpoint());
      else if (move === "back") sim.rewind(marks[index % marks.length]);
      else if (move === "pose") sim.debug.drop(index);
      else sim[move]("fire");
    }
    const replay = recorder.replay({ seconds: ticks / 60 });
    expect(replay.length).toBe(Math.min(ticks, recorder.replay().length));
    expectLeadsTo(sim, replay);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a bad range and a stopped recorder are errors", () => {
  const { recorder } = flying();
  for (const seconds of [0, -1, Number.NaN, "5"]) expect(() => recorder.replay({ seconds })).toThrow("above 0");
  expect(() => recorder.replay(30)).toThrow("{ seconds: 30 }");
  recorder.stop();
  expect(() => recorder.replay()).toThrow("has stopped");
});

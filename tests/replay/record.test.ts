import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { createRng, createSim, restoreSim } from "ticktape";
import { encodeReplay, playReplay, record, verifyReplay } from "ticktape/replay";
import { probe, recorded, Seen, throughFile } from "./probe.ts";

const game = probe();

function played(replay) {
  const player = playReplay(game, replay).value;
  player.step(replay.length);
  return player.sim;
}

test("a tap within one tick is seen, live and replayed", () => {
  const { sim, replay } = recorded(game, (sim) => {
    sim.press("fire");
    sim.release("fire");
    sim.step(3);
  });
  for (const run of [sim, played(replay)]) expect(run.world.resource(Seen)).toMatchObject({ presses: 1, held: 0 });
});

test("input given before recording and before the first tick takes effect in tick 1, once", () => {
  const sim = createSim(game, { seed: 1 });
  sim.dispatch("use", { slot: 4 });
  const recorder = record(sim);
  sim.step();
  const replay = throughFile(recorder.finish());
  expect(replay.start).toBeNull();
  expect(replay.actions).toEqual([
    { tick: 0, type: "intent", name: "use", player: 0, payload: { slot: 4, note: null } },
  ]);
  expect(played(replay).world.resource(Seen).last.slot).toBe(4);
});

test("a replay is as long as the run, not as its input", () => {
  const { replay } = recorded(game, (sim) => {
    sim.step(900);
    sim.press("fire");
    sim.step(300);
  });
  expect(verifyReplay(game, replay)).toMatchObject({ ok: true, ticks: 1200 });
});

test("a recording that starts late carries its state, and moves pending input into the stream", () => {
  const sim = createSim(game, { seed: 1 });
  sim.setAxis("moveX", 1);
  sim.step(600);
  sim.press("fire");
  const recorder = record(sim);
  sim.step(10);
  const replay = throughFile(recorder.finish());
  expect(replay.start).toMatchObject({ tick: 600, pending: [] });
  expect(verifyReplay(game, replay).ok).toBe(true);
  expect(played(replay).hash()).toBe(sim.hash());
});

test("a rewind cuts the recording back, and a load of another run starts it afresh", () => {
  const { sim, replay } = recorded(game, (sim) => {
    sim.step(40);
    const early = sim.checkpoint();
    sim.press("fire");
    sim.step(100);
    sim.rewind(early);
    sim.step(5);
  });
  expect(replay).toMatchObject({ start: null, length: 45, actions: [] });
  expect(replay.expected.finalHash).toBe(sim.hash());
  expect(verifyReplay(game, replay).ok).toBe(true);

  const other = createSim(game, { seed: 99 });
  other.step(20);
  const loaded = recorded(game, (sim) => {
    sim.step(40);
    sim.rewind(restoreSim(game, other.snapshot()).value.checkpoint());
    sim.step(5);
  }).replay;
  expect(loaded).toMatchObject({ seed: 99, start: { tick: 20 }, length: 5 });
  expect(verifyReplay(game, loaded).ok).toBe(true);
});

test("a payload is recorded whole, as it was when sent", () => {
  const { replay } = recorded(game, (sim) => {
    const payload = { slot: 1, note: { odd: [-0, Number.NaN], $: "x" } };
    sim.dispatch("use", payload);
    payload.slot = 2;
    payload.note.odd.pop();
    sim.step();
  });
  expect(played(replay).world.resource(Seen).last).toEqual({ slot: 1, note: { odd: [-0, Number.NaN], $: "x" } });
});

test("the run up to a crash can be saved, and shows whether the crash is still there", () => {
  const broken = probe({ crashAt: 70 });
  const { replay } = recorded(broken, (sim) => {
    sim.step(69);
    sim.press("fire");
    expect(() => sim.step()).toThrow('"move" failed at tick 70');
  });
  expect(replay).toMatchObject({
    length: 69,
    crash: { tick: 70, system: "move", message: "boom" },
    actions: [{ tick: 69 }],
  });
  expect(verifyReplay(broken, replay)).toMatchObject({ status: "crashed", tick: 70, error: { system: "move" } });
  expect(verifyReplay(game, replay).ok).toBe(true);
});

test("live input is ignored during playback, and nothing stays stuck after a take-over", () => {
  const { replay } = recorded(game, (sim) => {
    sim.press("fire", 1);
    sim.setAxis("moveX", 1);
    sim.step(20);
  });
  const player = playReplay(game, replay).value;
  player.sim.press("fire");
  player.step(10);
  expect(player.sim.world.resource(Seen)).toMatchObject({ presses: 1, held: 10, sum: 10 });
  const sim = player.takeOver();
  sim.step(5);
  expect(sim.world.resource(Seen)).toMatchObject({ held: 10, sum: 10 });
  sim.press("fire");
  sim.step();
  expect(sim.world.resource(Seen).presses).toBe(2);
});

test("an hour of a stick that never rests replays exactly, from under 5 MB", () => {
  const noise = createRng(1);
  const { replay } = recorded(game, (sim) => {
    while (sim.tick < 216_000) {
      sim.setAxis("moveX", noise.next() * 2 - 1);
      sim.setAxis("moveY", noise.next() * 2 - 1);
      sim.step();
    }
  });
  expect(encodeReplay(replay).length).toBeLessThan(5_000_000);
  expect(verifyReplay(game, replay)).toMatchObject({ ok: true, ticks: 216_000 });
});

test("record, encode, decode and replay agree on any play", async () => {
  const player = fc.integer({ min: 0, max: 1 });
  const unit = fc.double({ min: -1, max: 1, noNaN: true });
  const move = fc.oneof(
    fc.record({ type: fc.constantFrom("press", "release"), name: fc.constant("fire"), player }),
    fc.record({ type: fc.constant("axis"), name: fc.constantFrom("moveX", "moveY"), value: unit, player }),
    fc.record({ type: fc.constant("pointer"), name: fc.constant("aim"), x: unit.map((x) => x * 900), y: unit, player }),
    fc.record({
      type: fc.constant("intent"),
      name: fc.constant("use"),
      payload: fc.record({ note: fc.jsonValue({ maxDepth: 2 }) }),
      player,
    }),
    fc.tuple(fc.constant("drop"), unit),
    fc.tuple(fc.constant("note"), fc.oneof(fc.double(), fc.string(), fc.boolean(), fc.constant(null))),
    fc.tuple(fc.constant("pace"), fc.constantFrom(0, 0.3, 1, 2)),
    fc.integer({ min: 0, max: 12 }),
    fc.constantFrom("mark", "back", "sweep", "botch"),
  );
  const property = fc.property(fc.array(move, { maxLength: 80, size: "max" }), (moves) => {
    const sim = createSim(game, { seed: 3 });
    const recorder = record(sim);
    const marks = [sim.checkpoint()];
    for (const [index, move] of moves.entries()) {
      if (move === "mark") marks.push(sim.checkpoint());
      else if (move === "back") sim.rewind(marks[index % marks.length]);
      else if (move === "botch") expect(() => sim.debug.botch()).toThrow("botched");
      else if (Array.isArray(move)) sim.debug[move[0]](move[1]);
      else if (typeof move === "number") sim.step(move);
      else if (move !== "sweep") sim.act(move);
      for (let turn = 0; move === "sweep" && turn < 9; turn++) {
        sim.setPointer("aim", turn / 3, -index, index % 2);
        sim.setAxis("moveY", turn / -9);
        sim.step(1 + (turn % 2));
      }
    }
    const replay = recorder.finish();
    const decoded = throughFile(replay);
    expect(decoded).toEqual(replay);
    expect(verifyReplay(game, decoded).status).toBe("passed");
    expect(played(decoded).hash()).toBe(sim.hash());
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

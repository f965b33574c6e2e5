import { describe, expect, test } from "bun:test";
import { createSim } from "ticktape";
import { clairvoyant, honest, playOut } from "ticktape/bots";
import { encodeSave, makeFixture, record, startFlightRecorder, verifyReplay } from "ticktape/replay";
import { scenario } from "ticktape/testing";
import { cutReplay, startBranch } from "../../src/replay/timeline/branch.ts";
import { Cursor } from "../../src/replay/timeline/cursor.ts";
import { explainTick } from "../../src/replay/timeline/explain.ts";
import { openTimeline } from "../../src/replay/timeline/timeline.ts";
import { catchUp } from "../../tools/dev/page/carry-on.ts";
import { createRemote } from "../../tools/host/agent/remote/remote.ts";
import { marbles } from "../support/marbles.js";

const REASON = "the external Physics has no save and load";

function recorded(game, ticks = 60) {
  const sim = createSim(game, { seed: 1 });
  const recorder = record(sim);
  sim.step(5);
  sim.press("kick");
  sim.step(ticks - 5);
  const replay = recorder.finish();
  sim.dispose();
  return replay;
}

function indexed(game, replay) {
  const timeline = openTimeline(game, replay).value;
  timeline.index();
  return timeline;
}

function through(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

function remoteOf(game) {
  const sim = createSim(game, { seed: 1 });
  const { replay } = startFlightRecorder(sim);
  return { sim, ask: createRemote({ sim, replay }) };
}

describe.each([false, true])("with save: %p", (saves) => {
  test("a fixture is made, verified and judged with one instance at a time", () => {
    const [same, changed] = [1, 2].map((fall) => marbles({ saves, inModule: true, fall }));
    const fixture = makeFixture(same.game, recorded(same.game));
    expect(verifyReplay(same.game, fixture).status).toBe("passed");
    const result = verifyReplay(changed.game, fixture);
    expect(result).toMatchObject({ status: "diverged", playsTheSame: false, fields: { changed: ["Physics.bodies"] } });
    expect(result.divergence.keyframe.differences[0].path).toBe("Physics.bodies[1].y");
    for (const { count } of [same, changed]) expect(count).toEqual({ alive: 0, most: 1 });
  });

  test("a run that crashes leaves no instance", () => {
    const { game, count } = marbles({ saves, breaksAt: 1 });
    expect(verifyReplay(game, recorded(marbles().game)).status).toBe("crashed");
    expect(count.alive).toBe(0);
  });

  test("a timeline seeks, explains, cuts and branches", () => {
    const { game, count } = marbles({ saves });
    const timeline = indexed(game, recorded(game));
    const cursor = new Cursor(timeline, 50);
    expect(explainTick(cursor, 20).systems).toMatchObject([
      { system: "drop", differences: [{ path: "Physics.bodies[1].y", expected: 43, actual: 45 }] },
    ]);
    const cut = through(cutReplay(timeline, 30, 40, "test"));
    expect([cut.start?.tick, cut.length]).toEqual(saves ? [30, 10] : [undefined, 40]);
    const branch = startBranch(cursor, "test");
    cursor.sim.step(3);
    const branched = branch.finish();
    expect(branched).toMatchObject({ start: null, length: 23 });
    for (const replay of [cut, branched]) expect(verifyReplay(game, replay).status).toBe("passed");
    cursor.sim.dispose();
    expect(count.alive).toBe(0);
  });

  test("a verdict that is given up leaves no instance", () => {
    const before = marbles().game;
    const { game, count } = marbles({ saves, fall: 2 });
    const steps = indexed(game, makeFixture(before, recorded(before))).judge();
    steps.next();
    expect(count.alive).toBe(1);
    steps.return();
    expect(count.alive).toBe(0);
  });

  test("a scenario gives a replay, and disposes of its sims even if it fails", () => {
    const { game, count } = marbles({ saves });
    const body = (world) => {
      world.step(3);
      expect(world.snapshot().parts.Physics.bodies[1].y).toBe(13);
      throw new Error(`${world.replay().length} ticks`);
    };
    expect(() => scenario(game, { seed: 1 }, body)).toThrow("3 ticks");
    expect(count.alive).toBe(0);
  });

  test("a live sim carries on from a run's inputs", () => {
    const { game, count } = marbles({ saves, inModule: true });
    const replay = recorded(game);
    const sim = createSim(game, { seed: 7 });
    const recorder = startFlightRecorder(sim);
    expect(catchUp(sim, replay)).toBeUndefined();
    expect(recorder.replay()).toMatchObject({ start: null, expected: { finalHash: replay.expected.finalHash } });
    expect(count).toEqual({ alive: 1, most: 1 });
  });

  test("MCP starts a run, follows a replay, and reads by path", async () => {
    const { game, count } = marbles({ saves });
    const { sim, ask } = remoteOf(game);
    ask({ type: "start", seed: 2 });
    sim.step(9);
    const { text } = ask({ type: "replay" });
    expect(ask({ type: "start", replay: text, tick: 2 })).toMatchObject({ tick: 2, divergedAt: undefined });
    expect(ask({ type: "browse", path: "Physics.bodies[1].y" }).value).toBe(12);
    const { items } = await ask({ type: "watch", fields: [{ field: "Physics.bodies[1].y" }] });
    expect(items.map(({ now }) => now)).toEqual([10, 11, 12]);
    expect(count.alive).toBe(1);
  });
});

test("without save, a seek can pause on its way from the first tick", () => {
  const { game } = marbles();
  const cursor = new Cursor(indexed(game, recorded(game)), 50);
  const stops = [];
  while (!cursor.seek(40, () => cursor.tick % 15 === 0)) stops.push(cursor.tick);
  expect([...stops, cursor.tick]).toEqual([15, 30, 40]);
});

test("without save, what needs a copy of the state is refused with the reason", () => {
  const { game, count } = marbles();
  const { sim, ask } = remoteOf(game);
  sim.step(3);
  const refused = [
    () => encodeSave(sim),
    () => record(sim),
    () => playOut(sim, honest()),
    () => playOut(sim, clairvoyant()),
    () => ask({ type: "rewind", tick: 1 }),
  ];
  for (const work of refused) expect(work).toThrow(REASON);
  expect([sim.tick, count]).toEqual([3, { alive: 1, most: 1 }]);
});

describe.each([false, true])("with save, and state in a module: %p", (inModule) => {
  test.each([honest, clairvoyant])("a bot's play-out verifies, and leaves no instance", (policy) => {
    const { game, count } = marbles({ saves: true, inModule });
    const sim = createSim(game, { seed: 1 });
    const recorder = record(sim);
    expect(playOut(sim, policy(), { maxDecisions: 4 }).decisions).toBe(4);
    const replay = recorder.finish();
    sim.dispose();
    expect(verifyReplay(game, replay).status).toBe("passed");
    expect(count.alive).toBe(0);
  });

  test("MCP rewinds, and a watch leaves the live run alone", async () => {
    const { game, count } = marbles({ saves: true, inModule });
    const { sim, ask } = remoteOf(game);
    sim.step(9);
    ask({ type: "rewind", tick: 4 });
    sim.step();
    await ask({ type: "watch", fields: [{ field: "Physics.kicks" }], to: 1 });
    sim.step();
    expect(ask({ type: "browse", path: "Physics.bodies[1].y" }).value).toBe(16);
    expect(count.alive).toBe(1);
  });
});

test("a timeline keeps fewer checkpoints when the saved data is large", () => {
  const replay = recorded(marbles().game, 90);
  const nearest = (padding) => indexed(marbles({ saves: true, padding }).game, replay).checkpoints.atOrBefore(20).tick;
  expect([nearest(0), nearest(12 << 20)]).toEqual([16, 0]);
});

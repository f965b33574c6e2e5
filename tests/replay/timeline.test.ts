import { expect, test } from "bun:test";
import { playReplay, verifyReplay } from "ticktape/replay";
import { cutReplay, startBranch } from "../../src/replay/timeline/branch.ts";
import { Cursor } from "../../src/replay/timeline/cursor.ts";
import { compareWithKeyframe, keyframeFor } from "../../src/replay/timeline/expected.ts";
import { explainTick } from "../../src/replay/timeline/explain.ts";
import { Lanes } from "../../src/replay/timeline/lane.ts";
import { openTimeline } from "../../src/replay/timeline/timeline.ts";
import { unwrap } from "../../src/values/failure.ts";
import { probe, recorded, throughFile } from "./probe.ts";

const game = probe();
const { replay } = recorded(game, (sim) => {
  sim.step(10);
  sim.press("fire");
  sim.step(54);
  sim.debug.drop(5);
  sim.setAxis("moveX", 1);
  sim.step(136);
  sim.debug.drop(7);
  sim.release("fire");
});

function indexed(game, replay) {
  const timeline = unwrap(openTimeline(game, replay));
  timeline.index();
  return timeline;
}

function cut(timeline, from, to) {
  const work = cutReplay(timeline, from, to, "test");
  for (;;) {
    const { done, value } = work.next();
    if (done) return throughFile(value);
  }
}

test("seeking backwards gives every hash that playing forwards gave", () => {
  const player = unwrap(playReplay(game, replay));
  const hashes = [player.sim.hash()];
  while (!player.done) {
    player.step();
    hashes.push(player.sim.hash());
  }
  const cursor = new Cursor(indexed(game, replay));
  for (let tick = 200; tick >= 0; tick--) {
    cursor.seek(tick);
    expect([cursor.tick, cursor.sim.hash()]).toEqual([tick, hashes[tick]]);
  }
});

test("indexing goes a slice at a time, and a seek stops where it has got to", () => {
  const timeline = unwrap(openTimeline(game, replay));
  timeline.index(30);
  expect([timeline.isIndexed, new Cursor(timeline, 150).tick]).toEqual([false, 30]);
  timeline.index();
  expect([timeline.isIndexed, timeline.reached, timeline.divergence]).toEqual([true, 200, undefined]);
  const [fire] = timeline.inputs.all;
  expect([fire.name, fire.next(0), fire.next(11), fire.next(200, -1), fire.next(11, -1)]).toEqual([
    "fire",
    11,
    200,
    11,
    undefined,
  ]);
});

test("a long run keeps a bounded number of checkpoints, and still seeks right", () => {
  const long = recorded(game, (sim) => sim.step(20_000)).replay;
  const timeline = indexed(game, long);
  const kept = new Set(Array.from({ length: 20_001 }, (_, tick) => timeline.checkpoints.atOrBefore(tick)));
  expect(kept.size).toBeWithin(256, 513);
  expect(Number.parseInt(new Cursor(timeline, 12_345).sim.hash().slice(8), 16)).toBe(long.expected.checks[12_345]);
});

test("endless names share one lane", () => {
  const lanes = new Lanes(0, 100);
  for (let tick = 0; tick < 100; tick++) lanes.mark(`type ${tick}`, tick);
  expect([lanes.all.length, lanes.all.at(-1).count]).toEqual([25, 76]);
});

test("a tick is explained system by system, poses and input included", () => {
  const { systems, inputs } = explainTick(new Cursor(indexed(game, replay)), 65);
  expect(systems.map(({ system }) => system)).toEqual(["pose drop", "pre_advance", "read", "move"]);
  expect(systems[1].differences).toEqual([{ kind: "input", path: "moveX", actual: 1 }]);
  expect(systems[3].differences.map(({ path }) => path)).toEqual(["Body.x", "Body.x"]);
  expect(inputs.map(({ name }) => name)).toEqual(["moveX", "drop"]);
});

test("a divergence is the one that verify finds, and a passing one is marked tick by tick", () => {
  const faster = probe({ speed: 1.01 });
  const timeline = indexed(faster, replay);
  const keyframe = compareWithKeyframe(new Cursor(timeline), keyframeFor(timeline, 0));
  expect({ tick: timeline.divergence, keyframe }).toEqual(verifyReplay(faster, replay).divergence);
  const { mismatches } = indexed(probe({ blip: [20, 21] }), replay);
  expect([mismatches.count, mismatches.next(0)]).toEqual([2, 20]);
});

test("a keyframe at which the run is back in step is not offered as its divergence", () => {
  expect(keyframeFor(indexed(probe({ blip: [20, 21] }), replay), 20)).toBeUndefined();
});

test.each([
  [0, 200],
  [64, 65],
  [30, 64],
  [199, 200],
])("the cut from %d to %d verifies, and ends in the same state", (from, to) => {
  const timeline = indexed(game, replay);
  const part = cut(timeline, from, to);
  expect(verifyReplay(game, part)).toMatchObject({ ok: true, ticks: to - from });
  expect(part.expected.finalHash).toBe(new Cursor(timeline, to).sim.hash());
});

test.each([0, 64, 100, 200])("a branch at tick %d holds the whole run, with nothing left held", (from) => {
  const changed = probe({ speed: 2 });
  const cursor = new Cursor(indexed(changed, replay), from);
  const branch = startBranch(cursor, "test");
  cursor.sim.setAxis("moveY", -1);
  cursor.sim.step(20);
  expect(cursor.sim.snapshot().held.map(({ name }) => name)).toEqual(["moveY"]);
  expect(verifyReplay(changed, throughFile(branch.finish()))).toMatchObject({ ok: true, ticks: from + 20 });
});

test("a crash is the last tick: it can be sought, explained, left and cut", () => {
  const broken = probe({ crashAt: 80 });
  const timeline = indexed(broken, replay);
  expect(timeline.crash).toMatchObject({ tick: 80, system: "move", message: "boom" });
  const cursor = new Cursor(timeline, 200);
  expect(explainTick(cursor, 80).systems.map(({ system }) => system)).toEqual(["read"]);
  expect(() => startBranch(cursor, "test")).toThrow("the run is over at tick 80");
  const part = cut(timeline, 70, 80);
  expect(verifyReplay(broken, part)).toMatchObject({ status: "crashed", tick: 80 });
  expect(indexed(broken, part).crash.tick).toBe(80);
  expect(indexed(game, part)).toMatchObject({ crash: undefined, reached: 80, divergence: undefined });
});

test("a run that now ends early stops there, and another game is refused", () => {
  expect(indexed(probe({ winAt: 40 }), replay)).toMatchObject({
    reached: 40,
    divergence: 40,
    outcome: { result: "win" },
  });
  expect(openTimeline(probe({ id: "other" }), replay).error.message).toContain('"probe", not "other"');
});

test("a pose of the last tick that does something else is a divergence there, though every check agrees", () => {
  const actions = replay.actions.map((action) =>
    action.tick === 200 && action.type === "pose" ? { ...action, args: [8] } : action,
  );
  const timeline = indexed(game, { ...replay, actions });
  expect(Array.from(timeline.trace.checks)).toEqual([...replay.expected.checks]);
  expect([timeline.divergence, timeline.mismatches.has(200)]).toEqual([200, true]);
});

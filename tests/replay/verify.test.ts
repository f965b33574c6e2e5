import { expect, test } from "bun:test";
import { verifyReplay } from "ticktape/replay";
import { probe, recorded } from "./probe.ts";

const { replay } = recorded(probe({ winAt: 200 }), (sim) => sim.step(200));

test("a slightly different speed fails at the first tick that differs, and names the field", () => {
  const result = verifyReplay(probe({ winAt: 200, speed: 1.01 }), replay);
  expect(result).toMatchObject({ ok: false, status: "diverged", tick: 51, endsAsRecorded: true });
  expect(result.divergence.keyframe).toMatchObject({
    tick: 60,
    differences: [{ kind: "entity", entity: 1, path: "Body.x" }],
  });
});

test("three ticks of difference fail, at the first of them", () => {
  const result = verifyReplay(probe({ winAt: 200, blip: [71, 72, 73] }), replay);
  expect(result).toMatchObject({ ok: false, tick: 71, divergence: { keyframe: { tick: 90, differences: [] } } });
});

test("a different first state fails at tick 0", () => {
  const setup = ({ rng }) => void rng.fork("waves").next();
  const { divergence } = verifyReplay(probe({ winAt: 200, setup }), replay);
  expect(divergence).toEqual({
    tick: 0,
    keyframe: { tick: 0, differences: [{ kind: "rng", path: "waves", expected: 0, actual: 1 }] },
  });
});

test("it says whether the run still ends as recorded", () => {
  expect(verifyReplay(probe({ winAt: 150 }), replay)).toMatchObject({ tick: 150, endTick: 150, endsAsRecorded: true });
  expect(verifyReplay(probe(), replay)).toMatchObject({ tick: 200, outcome: null, endsAsRecorded: false });
});

test("a crash after a divergence reports both", () => {
  const result = verifyReplay(probe({ speed: 2, crashAt: 100 }), replay);
  expect(result).toMatchObject({ status: "crashed", tick: 51, error: { tick: 100, system: "move" } });
});

test("the full final hash and the outcome are compared too", () => {
  for (const change of [
    { finalHash: `00000000${replay.expected.finalHash.slice(8)}` },
    { outcome: { result: "loss" } },
  ]) {
    const edited = { ...replay, expected: { ...replay.expected, ...change } };
    expect(verifyReplay(probe({ winAt: 200 }), edited)).toMatchObject({ ok: false, tick: 200 });
  }
});

test("a damaged keyframe costs the diff, not the tick", () => {
  const keyframes = replay.expected.keyframes.map((keyframe) => ({ ...keyframe, data: "AAAA" }));
  const result = verifyReplay(probe({ speed: 2 }), { ...replay, expected: { ...replay.expected, keyframes } });
  expect(result).toMatchObject({ tick: 51, divergence: { keyframe: { differences: null } } });
});

test("another id or tick rate is refused, naming both, and another version is not", () => {
  expect(verifyReplay(probe({ id: "other" }), replay).error.message).toMatch(/"probe".*"other"/);
  expect(verifyReplay(probe({ tickRate: 30 }), replay).error.message).toMatch(/60.*30/);
  expect(verifyReplay(probe({ winAt: 200, version: 9 }), replay).ok).toBe(true);
});

test("an action that the game does not have is refused, with its tick", () => {
  const actions = [{ tick: 12, type: "press", name: "jump", player: 0 }];
  const result = verifyReplay(probe(), { ...replay, actions });
  expect(result.status).toBe("refused");
  expect(result.error.message).toMatch(/tick 12.*"jump".*fire/);
});

test("passing a decoder's result for its value is named as the mistake", () => {
  expect(() => verifyReplay(probe(), { ok: true, value: replay })).toThrow("the value in decodeReplay's result");
});

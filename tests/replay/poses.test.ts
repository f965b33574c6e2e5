import { expect, test } from "bun:test";
import { playReplay, verifyReplay } from "ticktape/replay";
import { unpackKeyframe } from "../../src/replay/file/keyframe.ts";
import { rerunReplay } from "../../src/replay/recording/rerun.ts";
import { probe, recorded, Seen } from "./probe.ts";

const game = probe();

test.each([0, 5])("poses replay in order, and trailing ones can end a run of %d ticks", (ticks) => {
  const { sim, replay } = recorded(game, (sim) => {
    sim.debug.drop(1);
    sim.step(ticks);
    sim.debug.note("first");
    sim.debug.note(-0);
    sim.debug.win();
    expect(() => sim.debug.drop(1)).toThrow("the run ended");
  });
  expect(verifyReplay(game, replay)).toMatchObject({ status: "passed", outcome: { result: "win" } });
  expect(verifyReplay(game, { ...replay, actions: replay.actions.toSpliced(2, 1) }).status).toBe("diverged");
  expect(rerunReplay(game, replay).replay).toEqual(replay);
  const player = playReplay(game, replay).value;
  player.sim.debug.drop(50);
  player.step(99);
  expect([player.sim.hash(), player.sim.world.resource(Seen).last]).toEqual([sim.hash(), -0]);
});

test("a rewind between two poses of one tick keeps the first", () => {
  const { replay } = recorded(game, (sim) => {
    sim.step(2);
    sim.debug.drop(1);
    const between = sim.checkpoint();
    sim.debug.drop(2);
    sim.step(2);
    sim.rewind(between);
    sim.step();
  });
  expect(replay).toMatchObject({ start: null, length: 3, actions: [{ tick: 2, name: "drop", args: [1] }] });
  expect(verifyReplay(game, replay).status).toBe("passed");
});

test("a pose that throws leaves no entity, draw, scale, event or line behind", () => {
  const { replay } = recorded(game, (sim) => {
    sim.press("fire");
    const before = sim.snapshot();
    expect(() => sim.debug.botch()).toThrow("botched");
    expect([sim.snapshot(), sim.events()]).toEqual([before, []]);
    sim.step(60);
  });
  expect(replay.actions.map(({ type }) => type)).toEqual(["press"]);
  expect(verifyReplay(game, replay).status).toBe("passed");
});

test("the last keyframe includes the poses that came before a crash", () => {
  const { replay } = recorded(probe({ crashAt: 1 }), (sim) => {
    sim.debug.drop(1);
    expect(() => sim.step()).toThrow("boom");
  });
  expect(unpackKeyframe(replay.expected.keyframes.at(-1)).entities).toHaveLength(1);
});

test("a replay with a pose that the game lacks is refused", () => {
  const { replay } = recorded(game, (sim) => sim.debug.drop(1));
  expect(verifyReplay(probe({ debug: undefined }), replay).error.message).toContain('tick 0: unknown pose "drop"');
});

test.each([0, 1, 2])("a rewind keeps exactly the %d poses before it, though they only emit", (kept) => {
  const chatty = probe({ debug: { poses: { say: ({ emit }, n) => emit("said", n) } } });
  const { sim, replay } = recorded(chatty, (sim) => {
    sim.step(2);
    const checkpoints = [0, 1, 2].map((n) => {
      const checkpoint = sim.checkpoint();
      sim.debug.say(n);
      return checkpoint;
    });
    sim.step();
    sim.rewind(checkpoints[kept]);
    sim.step();
  });
  const player = playReplay(chatty, replay).value;
  player.step(3);
  expect(sim.events()).toHaveLength(kept);
  expect(player.sim.events()).toEqual(sim.events());
});

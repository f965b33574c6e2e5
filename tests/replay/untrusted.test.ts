import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { record, replayUntrusted, verifyReplay } from "ticktape/replay";
import { Jump, Score, tagWith } from "../support/tag.ts";

const game = tagWith(
  function trap({ input }) {
    if (input.pressed(Jump, 1)) throw new Error("snap");
  },
  {
    debug: {
      poses: {
        cheat({ world }) {
          world.resource(Score).words = 999;
        },
      },
    },
  },
);
const server = { seed: 1, config: { ticks: 60 }, maxTicks: 600 };

function recorded(play, { seed, config } = server, before = (_sim) => {}) {
  const sim = createSim(game, { seed, config });
  before(sim);
  const recorder = record(sim);
  play(sim);
  sim.step(60);
  return recorder.finish();
}
const honest = (sim) => sim.dispatch("say", { word: 1 });

test("an honest run gives its final state, which cannot be moved", () => {
  const replay = recorded(honest);
  const { value: sim } = replayUntrusted(game, replay, server);
  expect([sim.tick, sim.outcome.result, sim.world.resource(Score).words]).toEqual([60, "win", 1]);
  expect([sim.hash(), sim.step]).toEqual([replay.expected.finalHash, undefined]);
});

test.each([
  ["a built-in pose", () => recorded((sim) => sim.pose("$despawn", [1])), 'the pose "$despawn" at tick 0'],
  ["the game's own pose", () => recorded((sim) => sim.debug.cheat()), 'the pose "cheat" at tick 0'],
  ["a start state", () => recorded(honest, server, (sim) => sim.debug.cheat()), "starts from a state of its own"],
])("%s verifies, and is refused here", (_, make, reason) => {
  const replay = make();
  expect(verifyReplay(game, replay).ok).toBe(true);
  expect(replayUntrusted(game, replay, server).error).toMatchObject({
    code: "bad-replay",
    message: expect.stringContaining(reason),
  });
});

test("the seed, config and outcome that the file claims count for nothing", () => {
  const replay = recorded(honest, { seed: 9, config: { ticks: 5 } });
  const { value: sim } = replayUntrusted(game, replay, server);
  expect(replay.expected.outcome.result).toBe("win");
  expect([sim.seed, sim.tick, sim.outcome]).toEqual([1, 5, null]);
});

test("too many ticks or actions are refused unplayed", () => {
  const replay = recorded(honest);
  expect(replayUntrusted(game, { ...replay, length: 601 }, server).error.message).toContain(
    "601 is over the limit of 600 ticks",
  );
  const actions = Array(9601).fill(replay.actions[0]);
  expect(replayUntrusted(game, { ...replay, actions }, server).error.message).toContain("limit of 9600 actions");
  expect(replayUntrusted(game, { ...replay, actions }, { ...server, maxActions: 9601 }).ok).toBe(true);
});

test("whatever else is wrong with the replay is a result, and the server's own mistake is thrown", () => {
  const replay = recorded(honest);
  const jump = { tick: 3, type: "press", name: "jump", player: 1 };
  expect(replayUntrusted(game, { ...replay, actions: [jump] }, server).error).toMatchObject({
    code: "system-failed",
    tick: 4,
  });
  for (const bad of [
    null,
    "text",
    { ...replay, game: { id: "other" } },
    { ...replay, length: -1 },
    { ...replay, actions: [{ ...jump, name: "fly" }] },
  ])
    expect(replayUntrusted(game, bad, server).error.code).toBe("bad-replay");
  expect(() => replayUntrusted(game, replay, { seed: 1 })).toThrow("maxTicks must be an integer");
});

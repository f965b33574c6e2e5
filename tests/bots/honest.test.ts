import { expect, test } from "bun:test";
import { honest, random } from "ticktape/bots";
import { climb, run, smallGame, wins } from "./small-games.ts";

const movesOf = (options, agentSeed = 0) =>
  [0, 1, 2].map((seed) => run(climb, honest(options), { seed, agentSeed }).moves);

test("it beats random on the same seeds", () => {
  expect(wins(climb, honest(), 40)).toBeGreaterThan(30);
  expect(wins(climb, random(), 40)).toBeLessThan(10);
});

test("the same settings give the same run, and another agent seed another", () => {
  expect(movesOf({})).toEqual(movesOf({}));
  expect(movesOf({}, 1)).not.toEqual(movesOf({}));
});

test.each([{ samples: 1 }, { depth: 2 }, { weights: { health: 0.1 } }, { risk: -1 }, { risk: 1 }])(
  "%j changes the run",
  (options) => {
    expect(movesOf(options)).not.toEqual(movesOf({}));
  },
);

test("risk chooses between a sure thing and a gamble", () => {
  const game = smallGame({
    apply: (state, n, { rng }) => {
      state.x += n === 0 ? 5 : rng.int(0, 10);
    },
    evaluate: ({ x }) => ({ progress: x / 10 }),
  });
  const first = (risk) => run(game, honest({ risk, samples: 30 }), { maxDecisions: 1 }).moves;
  expect([first(-1), first(1)]).toEqual([[0], [1]]);
});

test("it takes the soonest win in reach, however bad the way there looks", () => {
  const game = smallGame({
    apply(state, n, { end }) {
      state.x += n;
      if (state.x === 2) end({ result: "win" });
    },
    evaluate: ({ x }) => ({ progress: -x }),
  });
  expect(run(game, honest({ depth: 3 }))).toMatchObject({ result: "win", moves: [1, 1] });
  expect(run(game, honest(), { maxDecisions: 2 }).moves).toEqual([0, 0]);
});

test("it gives up progress for capacity, unless that has no weight", () => {
  const game = smallGame({
    apply(state, n) {
      state[n === 0 ? "x" : "tools"]++;
    },
    evaluate: ({ x, tools }) => ({ progress: x / 10, capacity: Math.min(tools, 2) / 4 }),
  });
  expect(run(game, honest(), { maxDecisions: 4 }).moves).toEqual([1, 1, 0, 0]);
  expect(run(game, honest({ weights: { capacity: 0 } }), { maxDecisions: 4 }).moves).toEqual([0, 0, 0, 0]);
});

test("the worst margin counts for more than the sum", () => {
  const margins = [
    { a: 0.5, b: 1 },
    { a: 0.6, b: 0.6 },
  ];
  const game = smallGame({
    apply(state, n) {
      state.x = n;
    },
    evaluate: ({ x }) => ({ margins: margins[x] }),
    bot: { weights: { a: 1, b: 1 } },
  });
  expect(run(game, honest(), { maxDecisions: 1 }).moves).toEqual([1]);
});

test("it leaves a plateau by six steps downhill, and not by the step that loses", () => {
  const game = smallGame({
    moves: [-1, 0, 1],
    apply(state, n, { end }) {
      state.x += n;
      if (state.x < 0) end({ result: "loss" });
      if (state.x === 7) end({ result: "win" });
    },
    evaluate: ({ x }) => ({ progress: -x / 10 }),
  });
  expect(run(game, honest(), { maxDecisions: 100 }).result).toBe("win");
  expect(run(game, honest({ patience: 1000 }), { maxDecisions: 100 }).result).toBe("capped");
});

test("it reports a crash in reach and does not play around it", () => {
  const game = smallGame({
    apply(state, n) {
      state.x = n / 2;
    },
  });
  expect(run(game, honest())).toMatchObject({ result: "crash", phase: "play", tick: 1 });
});

test.each([
  [{ samples: 0 }, "samples"],
  [{ depth: 9 }, "depth"],
  [{ risk: Number.NaN }, "risk"],
  [{ weights: { helth: 1 } }, "helth"],
  [{ weights: { health: -1 } }, "weights.health"],
  [{ k: 1 }, '"k"'],
])("%j is refused by name", (options, name) => {
  expect(() => run(climb, honest(options))).toThrow(name);
});

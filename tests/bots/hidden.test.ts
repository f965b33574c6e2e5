import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { clairvoyant, honest, playOut } from "ticktape/bots";
import { climb, run, State, smallGame, toss, wins } from "./small-games.ts";

const peeker = {
  name: "peeker",
  begin: () => (turn) => {
    const sim = turn.imagine();
    sim.act(turn.choices[0][0]);
    sim.step();
    return turn.choices[sim.outcome.result === "win" ? 0 : 1];
  },
};

test("a policy cannot foresee a draw, and the clairvoyant can", () => {
  for (const policy of [peeker, honest()]) expect(Math.abs(wins(toss, policy, 200) - 100)).toBeLessThan(25);
  expect(wins(toss, clairvoyant(), 200)).toBe(200);
});

test("nothing done to an imagined sim reaches the real one", () => {
  const real = createSim(climb, { seed: 7 });
  const seeds = new Set();
  const begin = () => (turn) => {
    expect(Object.keys(turn)).toEqual(["choices", "rng", "imagine"]);
    const sim = turn.imagine();
    expect(sim.tick).toBe(real.tick);
    seeds.add(sim.seed);
    sim.act(turn.choices[2][0]);
    sim.step(5);
    return turn.choices[1];
  };
  playOut(real, { name: "restless", begin }, { maxDecisions: 4 });
  const walker = { name: "walker", begin: () => (turn) => turn.choices[1] };
  expect(real.hash()).toBe(run(climb, walker, { seed: 7, maxDecisions: 4 }).sim.hash());
  expect([seeds.size, seeds.has(7)]).toEqual([4, false]);
});

test("states that differ only in a secret get the same decision, thanks to determinize", () => {
  const guesses = (determinize, agentSeed) =>
    [0, 1].map((secret) => {
      const game = smallGame({
        setup({ world }) {
          world.resource(State).secret = secret;
        },
        apply: (state, n, { end }) => end({ result: n === state.secret ? "win" : "loss" }),
        bot: { determinize },
      });
      return run(game, honest(), { agentSeed }).moves[0];
    });
  function hide({ world, rng }) {
    world.resource(State).secret = rng.int(0, 1);
  }
  for (let agentSeed = 0; agentSeed < 20; agentSeed++) {
    const [first, second] = guesses(hide, agentSeed);
    expect(second).toBe(first);
  }
  expect(guesses(undefined, 0)).toEqual([0, 1]);
});

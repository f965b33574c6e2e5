import { expect, test } from "bun:test";
import { createSim, restoreSim } from "ticktape";
import { honest, playOut, random } from "ticktape/bots";
import deck from "../../examples/deck/game.ts";
import { LEVELS } from "../../examples/deck/levels.ts";

const SEEDS = Array.from({ length: 30 }, (_, index) => index + 1);

const resultsOf = (policy, options) =>
  SEEDS.map((seed) => playOut(createSim(deck, { seed, ...options }), policy).result);
const winsOf = (policy, options) => resultsOf(policy, options).filter((result) => result === "win").length;
const reversed = (pile) => [...pile].reverse().join("");

test("honest wins less often as the levels go on, and random hardly at all", () => {
  const [easy, middling, hard] = ["first-frost", "wolf-country", "polar-night"].map((level) =>
    winsOf(honest(), { level }),
  );
  expect(easy).toBeGreaterThan(middling + 5);
  expect(middling).toBeGreaterThan(hard + 5);
  expect(winsOf(random(), { level: "first-frost" })).toBeLessThan(easy / 4);
});

test("the recovery cohort wins more often", () => {
  const level = "north-face";
  expect(winsOf(honest(), { level, config: deck.bot.cohorts.recovery })).toBeGreaterThan(winsOf(honest(), { level }));
});

test("random play ends on all twelve levels, with no crash and no broken invariant", () => {
  expect(Object.keys(LEVELS)).toHaveLength(12);
  const results = Object.keys(LEVELS).flatMap((level) => resultsOf(random(), { level }));
  expect(results.filter((result) => result !== "win" && result !== "loss")).toEqual([]);
});

test("two states that differ only in hidden order get the same worlds to imagine and the same decision", () => {
  function decide(snapshot) {
    const seen = [];
    // Two decisions deep, so that the cards drawn after sleeping matter.
    const choose = honest({ samples: 2, depth: 2 }).begin();
    const begin = () => (turn) => {
      seen.push(turn.imagine().hash(), choose(turn));
      return seen[1];
    };
    playOut(restoreSim(deck, snapshot).value, { name: "watched", begin }, { maxDecisions: 1 });
    return seen;
  }

  let compared = 0;
  for (const seed of SEEDS) {
    const sim = createSim(deck, { seed, level: "frozen-lake" });
    playOut(sim, honest(), { maxDecisions: seed });
    const [original, other] = [sim.snapshot(), structuredClone(sim.snapshot())];
    const piles = other.resources.Piles;
    Object.assign(piles, { draw: reversed(piles.draw), hazards: reversed(piles.hazards) });
    const decided = decide(original);
    expect(decide(other)).toEqual(decided);
    if (decided.length > 0 && piles.draw !== original.resources.Piles.draw) compared++;
  }
  expect(compared).toBeGreaterThan(10);
});

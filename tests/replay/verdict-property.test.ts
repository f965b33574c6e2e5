import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { verifyReplay } from "ticktape/replay";
import { build, change, changed, design, refactor, storyOf, TICKS } from "./generated-games.ts";
import { fixtureOf } from "./skirmish.ts";

const RUNS = { seed: 15, numRuns: 100 };

function isCalledTheSame(before, after, edit) {
  const fixture = fixtureOf(build(before), (sim) => sim.step(TICKS));
  const result = verifyReplay(build(after, edit), fixture);
  return result.ok || result.playsTheSame === true;
}

test("a generated game plays the same after any refactor", () => {
  fc.assert(
    fc.property(design, refactor, (game, edit) => isCalledTheSame(game, game, edit)),
    RUNS,
  );
});

test("no change in play is called the same, whatever refactor comes with it", () => {
  let changes = 0;
  fc.assert(
    fc.property(design, change, refactor, (game, how, edit) => {
      const next = changed(game, how);
      if (Bun.deepEquals(storyOf(game), storyOf(next))) return true;
      changes++;
      return !isCalledTheSame(game, next, edit);
    }),
    { ...RUNS, numRuns: 2 * RUNS.numRuns },
  );
  expect(changes).toBeGreaterThan(RUNS.numRuns / 2);
});

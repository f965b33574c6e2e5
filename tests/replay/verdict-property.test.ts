import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { verifyReplay } from "ticktape/replay";
import { build, change, changed, design, refactor, storyOf, TICKS } from "./generated-games.ts";
import { fixtureOf } from "./skirmish.ts";

const RUNS = { seed: 15, numRuns: 400 };

test("a change in play is never the same, whatever refactor comes with it, and nine refactors in ten are", async () => {
  const counts = { changes: 0, refactors: 0, same: 0 };
  for (const [game, edit, isChanged, how] of await fc.sample(fc.tuple(design, refactor, fc.boolean(), change), RUNS)) {
    const next = isChanged ? changed(game, how) : game;
    const fixture = fixtureOf(build(game), (sim) => sim.step(TICKS));
    const result = verifyReplay(build(next, edit), fixture);
    const verdict = result.ok || result.playsTheSame ? "same" : result.cannotTell ? "cannot tell" : "different";
    const example = JSON.stringify({ game, edit, how });
    if (result.error) throw result.error;
    if (!isChanged) {
      counts.refactors++;
      counts.same += Number(verdict === "same");
      expect(verdict, example).not.toBe("different");
    } else if (!Bun.deepEquals(storyOf(game), storyOf(next))) {
      counts.changes++;
      expect(verdict, example).not.toBe("same");
    }
  }
  expect(counts.changes).toBeGreaterThan(RUNS.numRuns / 4);
  expect(counts.same / counts.refactors).toBeGreaterThanOrEqual(0.9);
});

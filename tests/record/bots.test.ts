import { expect, test } from "bun:test";
import { createSim } from "ticktape";
import { honest, playOut } from "ticktape/bots";
import { coinsFiles, useProjects } from "../support/project.ts";
import { OUT, RECORD, trailFiles } from "../support/trail.ts";
import trail from "../support/trail-game.ts";

const project = useProjects();

test.each(["honest", "clairvoyant"])("%s records a win that verifies", (policy) => {
  const game = project(trailFiles());
  expect(game.json(...RECORD, policy)).toMatchObject({ code: 0, outcome: { result: "win" } });
  expect(game.run("verify").code).toBe(0);
});

test("it reproduces a play-out of a cohort, with --config over the cohort's", () => {
  const sim = createSim(trail, { seed: 1, config: { goal: 15, hours: 90 } });
  const played = playOut(sim, honest({ samples: 2 }), { cohort: "slow", agentSeed: 4 });
  const flags = ["--cohort", "slow", "--config", "goal=15", "--samples", "2", "--agent-seed", "4"];
  expect(project(trailFiles()).json(...RECORD, "honest", ...flags)).toMatchObject({
    playOut: played,
    finalHash: sim.hash(),
  });
});

test.each([
  [["honest"], 1, "no win: honest lost"],
  [["honest", "--ticks", "2"], 1, "stopped after 2 decisions"],
  [["clairvoyant"], 1, "every line of legal choices loses"],
  [["clairvoyant", "--budget", "2"], 1, "proves nothing"],
  [["random"], 0, "a loss"],
])("%j writes a run that is no win, and exits %d", (flags, code, words) => {
  const game = project(trailFiles());
  expect(game.run(...RECORD, ...flags, "--config", '{"hours":3}')).toMatchObject({
    code,
    out: expect.stringContaining(words),
  });
  expect(game.run("verify", OUT).code).toBe(0);
});

test("a broken invariant fails, whatever the policy", () => {
  const game = project(trailFiles());
  game.edit("game.ts", "  stages:", "  invariants: { early: ({ time }) => time.tick < 2 },\n  stages:");
  expect(game.run(...RECORD, "random")).toMatchObject({
    code: 1,
    out: expect.stringContaining('"early" was broken at tick 2'),
  });
});

test.each([
  [trailFiles, ["honest", "--cohort", "fast"], "slow"],
  [trailFiles, ["honest", "--weight", "food=1"], "food"],
  [trailFiles, ["honets"], "random, honest, clairvoyant"],
  [coinsFiles, ["honest"], "has no bot"],
])("bad usage writes nothing (%#)", (files, flags, words) => {
  const game = project(files());
  expect(game.run(...RECORD, ...flags)).toMatchObject({ code: 2, err: expect.stringContaining(words) });
  expect(game.has(OUT)).toBe(false);
});

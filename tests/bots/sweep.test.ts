import { expect, test } from "bun:test";
import { entryAt, positionsOf } from "../../src/bots/sweep/plan.ts";
import { reportOf } from "../../src/bots/sweep/report.ts";
import { tally, wilson } from "../../src/bots/sweep/tally.ts";

const PLAN = {
  levels: ["a", "b"],
  policies: ["random", "honest", "clairvoyant"],
  cohorts: ["baseline", "easy"],
  seeds: 100,
  flagAt: 0.02,
  minWinRate: null,
};
const ended = (result, cause, phase) => ({ result, cause, phase, decisions: 3, turns: 2 });

function sweep(winsOf, plan = PLAN) {
  const entries = positionsOf(plan).map((position) => entryAt(plan, position));
  return reportOf(
    plan,
    entries.map((entry) => (entry.seed <= winsOf(entry) ? ended("win") : ended("loss", "cold", "night"))),
  );
}

test("a plan names every combination once", () => {
  expect(new Set(positionsOf(PLAN).map((position) => JSON.stringify(entryAt(PLAN, position)))).size).toBe(1200);
});

test("each end of the interval is a rate from which the sample lies 1.96 standard errors away", () => {
  for (const [wins, games] of [
    [1, 2],
    [3, 10],
    [2, 100],
    [999, 1000],
  ]) {
    const errors = (rate) => (wins / games - rate) / Math.sqrt((rate * (1 - rate)) / games);
    expect(errors(wilson(wins, games).low)).toBeCloseTo(1.96, 3);
    expect(errors(wilson(wins, games).high)).toBeCloseTo(-1.96, 3);
  }
  expect(wilson(0, 100)).toEqual({ low: 0, high: expect.closeTo(0.037, 3) });
  expect(wilson(100, 100)).toEqual({ low: expect.closeTo(0.963, 3), high: 1 });
});

test("a loss counts under one cause and one phase, and a crash under neither", () => {
  const losses = [ended("loss", "cold", "day"), ended("loss", "__proto__", "day"), ended("loss", "__proto__", "night")];
  expect(tally([ended("win"), ended("capped"), ended("crash", "oops", "move"), ...losses])).toMatchObject({
    ...{ games: 6, wins: 1, losses: 3, capped: 1, crashes: 1, winRate: 1 / 6, meanTurns: 2, decisions: 18 },
    lossesByCause: [
      { name: "__proto__", count: 2 },
      { name: "cold", count: 1 },
    ],
    lossesByPhase: [
      { name: "day", count: 2 },
      { name: "night", count: 1 },
    ],
  });
});

test("a level is flagged at the threshold, and not above it", () => {
  const { flags } = sweep(({ level }) => (level === "a" ? 2 : 3));
  expect(flags).toMatchObject([{ level: "a", cause: "cold", phase: "night", seed: 3 }]);
});

test("another cohort or policy neither raises a flag nor hides one", () => {
  const isJudged = ({ policy, cohort }) => policy === "honest" && cohort === "baseline";
  const gated = { ...PLAN, minWinRate: 0.5 };
  expect(sweep((entry) => (isJudged(entry) ? 50 : 0), gated)).toMatchObject({ ok: true, flags: [] });
  expect(sweep((entry) => (isJudged(entry) ? 0 : 100), gated)).toMatchObject({ ok: false, flags: [{}, {}] });
});

test("the ladder goes from easy to hard, with the clairvoyant's lead", () => {
  const { ladder } = sweep(({ level, policy }) => (policy === "clairvoyant" ? 90 : level === "a" ? 20 : 60));
  expect(ladder).toMatchObject([
    { level: "b", gap: 0.3 },
    { level: "a", gap: 0.7 },
  ]);
});

test.each([null, 0.5])("with a minimum of %p, one crash fails a sweep, even where no rate is judged", (minWinRate) => {
  const plan = { ...PLAN, minWinRate };
  const wins = positionsOf(plan).map(() => ended("win"));
  expect(reportOf(plan, wins).ok).toBe(true);
  expect(reportOf(plan, wins.with(-1, ended("crash", "oops", "move")))).toMatchObject({
    ok: false,
    belowMinimum: [],
    crashes: [{ policy: "clairvoyant", cohort: "easy", count: 1 }],
  });
});

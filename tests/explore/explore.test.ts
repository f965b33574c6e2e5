import { expect, test } from "bun:test";
import { action, createSim, defineGame, field, resource } from "ticktape";
import { explore, playPolicy } from "ticktape/bots";
import { record } from "ticktape/replay";
import { findFault } from "../../src/bots/internal.ts";
import { rerunReplay } from "../../src/replay/internal.ts";
import crates from "./games/crates.ts";
import keep, { solution } from "./games/keep.ts";
import maze from "./games/maze.ts";
import siege from "./games/siege.ts";
import slide from "./games/slide.ts";
import spire from "./games/spire.ts";

const never = () => false;
const outcomeOf = (game, inputs) => rerunReplay(game, inputs).replay.expected.outcome?.result;
const NEW_RUN = [{ seed: 1 }];

function solvedKeep(config, ticks = 9999) {
  const sim = createSim(keep, { seed: 1, config });
  const recorder = record(sim);
  playPolicy(sim, solution, ticks);
  return recorder.finish();
}

test.each([
  ["a platformer of entities, with no events", spire, 1600],
  ["a puzzle of integers, with a limit on moves", slide, 40],
  ["a maze that cannot be saved, against the clock", maze, 800],
  ["a shooter with a pointer", siege, 1800],
])("it wins %s, and takes the dithering out", (_, game, mostTicks) => {
  const { found } = explore(game, { starts: NEW_RUN, ticks: 4_000_000 });
  expect(outcomeOf(game, found)).toBe("win");
  expect(found.length).toBeLessThan(mostTicks);
  expect(found.actions.length).toBeLessThan(game === slide ? 40 : found.length / 5);
});

test("the moves of a puzzle stay one to a tick, and tidying only shortens", () => {
  const [raw, tidy] = [false, true].map((tidy) => explore(slide, { starts: NEW_RUN, tidy }).found);
  expect(new Set(tidy.actions.map(({ tick }) => tick)).size).toBe(tidy.actions.length);
  expect([outcomeOf(slide, raw), raw.length > 2 * tidy.length]).toEqual(["win", true]);
});

test("the same seed and budget give the same result, and another seed another", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => explore(keep, { starts: NEW_RUN, seed, ticks: 20_000 }));
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(first.ticks).toBeWithin(20_000, 21_000);
});

test("with no win, it says how far it got and where it has been", () => {
  const { found, furthest, reached, map } = explore(keep, { starts: NEW_RUN, ticks: 100_000 });
  expect(found).toBeUndefined();
  expect(furthest.events.get("key")).toBeGreaterThanOrEqual(1);
  expect(reached.outcomes.map(({ result }) => result)).not.toContain("win");
  expect(map.axes).toEqual([expect.stringMatching(/^Position.*x$/), expect.stringMatching(/^Position.*y$/)]);
  expect(map.squares.length).toBeGreaterThan(50);
  expect(map.squares.every(({ x, y }) => x >= 0 && x < 60 && y < 20 && !(x > 46 && y < 7))).toBe(true);
});

test("a recorded run opens the late game, and the failure that is found plays again", () => {
  const { length } = solvedKeep({});
  const replay = solvedKeep({ trap: true }, length - 150);
  const late = explore(keep, { starts: [{ replay }], goal: never, ticks: 30_000 });
  expect(late.failures).toMatchObject([
    { fault: { message: "the throne room has no throne" }, place: { level: null } },
  ]);
  expect(late.failures[0].place.x).toBeGreaterThan(44);
  expect(findFault(keep, late.failures[0].inputs).fault.tick).toBe(late.failures[0].fault.tick);
  expect(explore(keep, { starts: [{ seed: 1, config: { trap: true } }], goal: never, ticks: 30_000 }).failures).toEqual(
    [],
  );
});

test("a recorded run stays as it is up to `from`, also when the rest is tidied", () => {
  const replay = solvedKeep({}, 1200);
  const { found } = explore(keep, { starts: [{ replay, from: 1100 }] });
  const early = ({ actions }) => actions.filter(({ tick }) => tick < 1100);
  expect(outcomeOf(keep, found)).toBe("win");
  expect(early(found)).toEqual(early(replay));
});

test("a goal may count events, and look at the world", () => {
  const goal = ({ events }, { time }) => events.get("jump") >= 3 && events.get("coin") >= 1 && time.tick > 200;
  const { found } = explore(keep, { starts: NEW_RUN, goal, ticks: 50_000 });
  const sim = createSim(keep, { seed: 1 });
  playPolicy(
    sim,
    ({ tick }) => found.actions.filter((at) => at.tick === tick).map(({ tick, ...rest }) => rest),
    found.length,
  );
  expect([sim.events("jump").length >= 3, sim.events("coin").length >= 1, sim.tick > 200]).toEqual([true, true, true]);
});

/** The dial stirs in all that was entered, so nothing in the state shows how near the code is. */
function safe(rest = {}) {
  const CODE = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];
  const Dial = resource("Dial", { entered: field.string });
  const Enter = action.intent("enter", { digit: field.int(0, 9) });
  const rightOf = ({ world }) => CODE.findIndex((digit, at) => world.resource(Dial).entered[at] !== `${digit}`);
  function turn(context) {
    for (const { digit } of context.input.intents(Enter)) context.world.resource(Dial).entered += digit;
    if (rightOf(context) < 0) context.end({ result: "win" });
    else if (context.world.resource(Dial).entered.length >= CODE.length) context.end({ result: "loss" });
  }
  const parts = typeof rest === "function" ? rest(rightOf) : rest;
  return defineGame({ id: "safe", resources: [Dial], actions: [Enter], stages: { update: [turn] }, ...parts });
}

test("a hint of progress, or a bot's evaluation, opens what nothing else would", () => {
  const isOpened = (game) => explore(game, { starts: NEW_RUN, ticks: 20_000, tidy: false }).found !== undefined;
  const legalActions = () =>
    Array.from({ length: 10 }, (_, digit) => ({ type: "intent", name: "enter", payload: { digit } }));
  const botOf = (rightOf) => ({
    legalActions,
    evaluate: (at) => ({ margins: {}, progress: rightOf(at) }),
    weights: {},
  });
  expect(isOpened(safe())).toBe(false);
  expect(isOpened(safe((progress) => ({ progress })))).toBe(true);
  expect(isOpened(safe((rightOf) => ({ bot: botOf(rightOf) })))).toBe(true);
  expect(() => isOpened(safe({ progress: () => undefined }))).toThrow("progress must be a finite number");
});

test("it goes on past a failure, and a setup that throws is one", () => {
  const broken = { ...crates, invariants: new Map([["early", ({ time }) => time.tick !== 30]]) };
  const { failures, ticks } = explore(broken, { starts: NEW_RUN, goal: never, ticks: 5000 });
  expect([failures.map(({ fault }) => [fault.name, fault.tick]), ticks >= 5000]).toEqual([[["early", 30]], true]);
  const stillborn = safe({ setup: () => null.x });
  expect(explore(stillborn, { starts: NEW_RUN })).toMatchObject({
    ticks: 0,
    failures: [{ fault: { system: "setup" } }],
  });
});

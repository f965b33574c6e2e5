import { expect, test } from "bun:test";
import { honest, random } from "ticktape/bots";
import { climb, move, run, smallGame } from "./small-games.ts";

const always = (choice) => ({ name: "stubborn", begin: () => () => choice });
const idle = (bot, rest) => smallGame({ apply() {}, bot, ...rest });

test("an illegal choice is refused, and a copy of a legal one is not", () => {
  const choice = (n) => [{ ...move(n), player: 0 }];
  expect(() => run(climb, always(choice(30)))).toThrow(/stubborn chose .* at tick 0, which is not legal/);
  expect(() => run(climb, always(undefined))).toThrow("not legal");
  expect(run(climb, always(choice(0)))).toMatchObject({ result: "loss", cause: "night", phase: "climb", turns: 60 });
});

test("invariants are checked at every tick, also within a decision", () => {
  const game = idle({ decisionTicks: 5 }, { invariants: { "not seven": ({ time }) => time.tick !== 7 } });
  expect(run(game, random())).toMatchObject({ result: "crash", tick: 7, cause: expect.stringContaining("not seven") });
});

test("with nothing legal it waits, up to the cap", () => {
  const game = idle({ legalActions: () => [], decisionTicks: 3 });
  expect(run(game, honest(), { maxDecisions: 4 })).toMatchObject({ result: "capped", tick: 12, moves: [] });
});

test("the cohort's name picks the policy's stream, and is the baseline by default", () => {
  const moves = (cohort) => run(idle(), random(), { cohort, maxDecisions: 30 }).moves;
  expect(moves("baseline")).toEqual(moves(undefined));
  expect(moves("easy")).not.toEqual(moves(undefined));
});

test.each([
  ["bot.legalActions", { legalActions: undefined }],
  ["bot.evaluate", { evaluate: 1 }],
  ["bot.determinize", { determinize: "shuffle" }],
  ["bot.weights.health", { weights: { health: "1" } }],
  ["bot.decisionTicks", { decisionTicks: 0 }],
  ["bot.cohorts", { cohorts: { baseline: {} } }],
  ["bot.cohorts.easy", { cohorts: { easy: { lives: 3 } } }],
  ["evalute", { evalute() {} }],
  ["what bot.legalActions returns", { legalActions() {} }],
  ["jump", { legalActions: () => [{ type: "press", name: "jump" }] }],
  ["the margins from bot.evaluate", { evaluate() {} }],
  ["the margins from bot.evaluate", { evaluate: () => ({ health: 1 }) }],
  ["food", { evaluate: () => ({ margins: { food: 1 } }) }],
  ["health from bot.evaluate", { evaluate: () => ({ margins: { health: Number.NaN } }) }],
  ["progress from bot.evaluate", { evaluate: () => ({ margins: {}, progress: Number.NaN }) }],
])("a malformed seam is refused, naming %s", (name, bot) => {
  expect(() => run(idle(bot), honest(), { maxDecisions: 2 })).toThrow(name);
});

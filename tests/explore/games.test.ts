/** A search that fails on one of these games is at fault only if the game can be won. */
import { expect, test } from "bun:test";
import { createSim, type Game } from "ticktape";
import { type Policy, playPolicy } from "ticktape/bots";
import * as crates from "./games/crates.ts";
import * as keep from "./games/keep.ts";
import * as maze from "./games/maze.ts";
import * as siege from "./games/siege.ts";
import * as slide from "./games/slide.ts";
import * as spire from "./games/spire.ts";

const GAMES: { default: Game; solution: Policy }[] = [keep, spire, crates, slide, maze, siege];
const ONE_MINUTE = 3600;

for (const { default: game, solution } of GAMES) {
  test(`${game.id} is won by its solution`, () => {
    const sim = createSim(game, { seed: 1 });
    playPolicy(sim, solution, ONE_MINUTE);
    expect(sim.outcome).toEqual({ result: "win" });
  });
}

test("keep's trap throws behind the last door", () => {
  const sim = createSim<Game>(keep.default, { seed: 1, config: { trap: true } });
  expect(() => playPolicy(sim, keep.solution, ONE_MINUTE)).toThrow("the throne room has no throne");
  expect(sim.events("door").map(({ payload }) => payload)).toEqual([{ door: "first" }, { door: "last" }]);
});

test("maze cannot be saved", () => {
  expect(() => createSim(maze.default, { seed: 1 }).checkpoint()).toThrow("Maze");
});

import { expect, test } from "bun:test";
import { resolve } from "node:path";
import { nameGames } from "../../tools/dev/name-games.ts";

test("a page is named for the last part of its game's path that says something", () => {
  const paths = ["my game/src/game.ts", "a/arena/index.ts", "a/src/deck.ts", "b/deck/game.ts", "遊戯/game.ts"];
  const games = nameGames({ games: paths.map((path) => ({ module: resolve(path) })) });
  expect(games.map(({ name }) => name)).toEqual(["my-game", "arena", "deck", "deck-2", "game"]);
});

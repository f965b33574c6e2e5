/** Imports a game. Only a game's process does: the import runs the user's code. */
import { type Game, isGame } from "../../src/core/declare/game.ts";
import { show } from "../../src/core/expect.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { importDefault } from "./import-default.ts";

export async function loadGame(module: string): Promise<Game> {
  const game = await importDefault(module, "the game");
  if (isGame(game)) return game;
  throw new UsageError(
    `the default export of ${shownPath(module)} must be what defineGame() returns, got ${show(game)}`,
  );
}

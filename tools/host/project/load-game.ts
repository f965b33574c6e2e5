/** Imports a game. Only a game's process does: the import runs the user's code. */

import type { Game } from "../../../src/core/index.ts";
import { isGame, show } from "../../../src/core/internal.ts";
import { defineTask } from "../processes/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { importDefault } from "./import-default.ts";

export async function loadGame(module: string): Promise<Game> {
  const game = await importDefault(module, "the game");
  if (isGame(game)) return game;
  throw new UsageError(
    `the default export of ${shownPath(module)} must be what defineGame() returns, got ${show(game)}`,
  );
}

export interface GameSummary {
  readonly id: string;
  readonly levels: readonly string[];
  readonly hasBot: boolean;
}

/** In a game's process: what a command needs to know of a game that it does not import. */
export default defineTask(import.meta.url, async (module: string): Promise<GameSummary> => {
  const { id, levels, bot } = await loadGame(module);
  return { id, levels: [...levels.keys()], hasBot: bot !== null };
});

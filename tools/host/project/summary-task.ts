/** In a game's process: what a command needs to know of a game that it does not import. */
import { defineTask } from "../processes/task.ts";
import { loadGame } from "./load-game.ts";

export interface GameSummary {
  readonly id: string;
  readonly levels: readonly string[];
  readonly hasBot: boolean;
}

export default defineTask(import.meta.url, async (module: string): Promise<GameSummary> => {
  const { id, levels, bot } = await loadGame(module);
  return { id, levels: [...levels.keys()], hasBot: bot !== null };
});

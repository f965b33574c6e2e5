/** In a game's process: what a command needs to know of a game that it does not import. */
import { defineTask } from "../runner/task.ts";

export interface GameSummary {
  readonly id: string;
  readonly levels: readonly string[];
  readonly hasBot: boolean;
}

export default defineTask(import.meta.url, async (_: undefined, { load }): Promise<GameSummary> => {
  const { id, levels, bot } = await load();
  return { id, levels: [...levels.keys()], hasBot: bot !== null };
});

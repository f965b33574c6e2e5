/** In a game's process: finds the game that a client means, by its id or its module. Only a listed game is loaded. */
import { resolve } from "node:path";
import { refuseName } from "../../src/core/expect.ts";
import { loadGames } from "../project/games.ts";
import type { GameEntry, Project } from "../project/project.ts";
import { UsageError } from "../usage-error.ts";

export default async function chooseTask({ project, name }: { project: Project; name?: string }): Promise<GameEntry> {
  const games = await loadGames(project);
  const ids = (): string[] => games.every().map(({ game }) => game.id);
  if (name === undefined && project.games.length > 1)
    throw new UsageError(`the project has several games; give game as one of: ${ids().join(", ")}`);
  if (name === undefined) return project.games[0];
  const listed = project.games.find(({ module }) => module === resolve(name));
  if (listed) return listed;
  try {
    const { module, renderer } = games.withId(name);
    return { module, renderer };
  } catch {
    return refuseName("game", name, ids());
  }
}

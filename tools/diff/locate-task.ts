/** In a fresh process: finds which module of a project is the game with an id. */
import { loadGames } from "../project/games.ts";
import { loadProject } from "../project/project.ts";
import { pinEngine } from "./pin-engine.ts";

export interface LocateRequest {
  readonly id: string;
  /** Where to start looking for the config. */
  readonly folder: string;
  readonly game?: string;
}

export default async function locateTask({ id, folder, game }: LocateRequest): Promise<Located> {
  pinEngine();
  const project = await loadProject({ game }, folder);
  return { root: project.root, module: (await loadGames(project)).withId(id).module };
}

export interface Located {
  readonly root: string;
  readonly module: string;
}

/** In a game's process: verifies one file. */
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { loadGames } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { type VerifyResult, verifyFile } from "./verify-file.ts";

export default async function verifyTask({ project, file }: { project: Project; file: string }): Promise<VerifyResult> {
  const games = await loadGames(project);
  return verifyFile(file, (id) => games.withId(id).game, [HEARTBEAT]);
}

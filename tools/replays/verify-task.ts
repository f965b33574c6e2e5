/** In a game's process: verifies one file. */
// Every game imports the engine. Here it loads while the parent is still reading the project.
import "../../src/core/index.ts";
import { attempt } from "../../src/core/failure.ts";
import { readReplayFile } from "../files/read.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { loadGames } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { refusal, type VerifyResult, verifyAs } from "./verify-file.ts";

export default async function verifyTask({ project, file }: { project: Project; file: string }): Promise<VerifyResult> {
  const replay = attempt(() => readReplayFile(file));
  const games = await loadGames(project, replay.ok ? replay.value.game.id : undefined);
  if (!replay.ok) return refusal(file, replay.error);
  const run = attempt(() => verifyAs(file, games.withId(replay.value.game.id).game, replay.value, [HEARTBEAT]));
  const result = run.ok ? run.value : refusal(file, run.error);
  // The file may be of a later game with the same id, which loading them all reports.
  if (!result.ok) await loadGames(project);
  return result;
}

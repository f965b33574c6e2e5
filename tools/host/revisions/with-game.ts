/** The game that runs one file: the working tree's, or that of the commit which `--revision` names. */
import type { Replay } from "../../../src/replay/index.ts";
import { aboutFile } from "../files/read.ts";
import type { RevisionFlags } from "../flags/process-options.ts";
import { type OpenOptions, openProject, readProject } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { ChosenRevision } from "./chosen-revision.ts";
import type { RevisionCopy } from "./revision-copy.ts";
import type { GameLocation } from "./side.ts";

/**
 * A revision's files, which `copy` holds, are gone once `work` is done. `project` is always the working tree's.
 * `failureIn` is as in `RevisionCopy.withGame`.
 */
export async function withGameOf<T>(
  file: string,
  fixture: Pick<Replay, "game" | "build">,
  options: OpenOptions & RevisionFlags,
  work: (game: GameLocation, copy: RevisionCopy | undefined, project: Project) => Promise<T>,
  failureIn?: (result: T) => string | undefined,
): Promise<T> {
  const quiet = { ...options, runner: options.runner.quietly };
  if (options.revision === undefined) {
    const { project, games } = await openProject(quiet);
    const { module } = aboutFile(file, () => games.withId(fixture.game.id));
    return work({ root: project.root, module }, undefined, project);
  }
  const project = await readProject(quiet);
  using revision = new ChosenRevision(options.revision, project, options);
  return await revision.withGameOf(fixture, (game, copy) => work(game, copy, project), failureIn);
}

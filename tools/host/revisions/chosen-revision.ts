/** `--revision`: runs a replay on the code of a commit, with no need for the working tree's game to load. */
import { resolve } from "node:path";
import { aboutFile } from "../files/read.ts";
import { RECORDED } from "../flags/process-options.ts";
import { type GameSource, type MadeBy, type OpenOptions, openProject, readProject } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { History, type Place, type Revision } from "./history.ts";
import { Checkouts, type RevisionCopy } from "./revision-copy.ts";
import type { GameLocation } from "./side.ts";

export class ChosenRevision implements GameSource, Disposable {
  readonly #checkouts = new Checkouts();
  readonly #options: OpenOptions;
  readonly #now: Place;
  readonly #history: History;
  /** Absent if each replay names its own. */
  readonly #revision?: Revision;

  constructor(name: string, { root }: Project, options: OpenOptions) {
    this.#options = options;
    this.#now = { root, module: options.game && resolve(options.game) };
    this.#history = new History(this.#now);
    this.#revision = name === RECORDED ? undefined : this.#history.revision(name);
  }

  /** As `RevisionCopy.withGame`. The game's files stay until this is disposed of. */
  async withGameOf<T>(
    { game, build }: MadeBy,
    work: (game: GameLocation, copy: RevisionCopy) => Promise<T>,
    failureIn?: (result: T) => string | undefined,
  ): Promise<T> {
    const copy = this.#checkouts.of(this.#history, this.#revision ?? this.#history.recorded(build));
    return await copy.withGame(game.id, this.#now, this.#options, (found) => work(found, copy), failureIn);
  }

  /** The result says which code ran. */
  workOn<T extends object>(
    file: MadeBy,
    work: (game: GameLocation) => Promise<T>,
    failureIn: (result: T) => string | undefined,
  ): Promise<T> {
    return this.withGameOf(file, async (game, copy) => copy.reportOf(await work(game)), failureIn);
  }

  [Symbol.dispose](): void {
    this.#checkouts[Symbol.dispose]();
  }
}

/**
 * Does `work` with the game of one file: the working tree's, or that of the commit which `--revision` names.
 * A revision's files, which `copy` holds, are gone once `work` is done. `project` is always the working tree's.
 * `failureIn` is as in `RevisionCopy.withGame`.
 */
export async function withGameOf<T>(
  file: string,
  fixture: MadeBy,
  options: OpenOptions,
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

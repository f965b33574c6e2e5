/** Opens a project without running any of its code in this process. A game that does not load is never passed over. */

import type { Replay } from "../../../src/replay/index.ts";
import { cached, show } from "../../../src/values/internal.ts";
import { loaded, NO_GAME, type Runner } from "../runner/runner.ts";
import type { Subject } from "../runner/task.ts";
import { type Refusal, refusal } from "../terminal/refusal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { CONFIG_FILE, plainConfig } from "./config-file.ts";
import { type GameEntry, type Project, type ProjectOptions, projectOf } from "./project.ts";
import { configTask, type GameSummary, summaryTask } from "./project-tasks.ts";

const OTHER_GAME_ADVICE = "list that game in ticktape.config.ts, or delete the file if the game is gone";

export interface OpenOptions extends ProjectOptions {
  readonly runner: Runner;
  /** Where to start looking for the config. Default: the working folder. */
  readonly from?: string;
  /** Whose code is to run, if not the working tree's. */
  readonly revision?: string;
}

export interface ListedGame extends GameEntry, GameSummary {}

/** What a replay or a save says of the code that made it. */
export type MadeBy = Pick<Replay, "game" | "build">;

/** Where the games of a batch come from: the working tree, or a revision. `failureIn` is as in `RevisionCopy.withGame`. */
export interface GameSource {
  workOn<T extends object>(
    file: MadeBy,
    work: (game: Subject) => Promise<T>,
    failureIn: (result: T) => string | undefined,
  ): Promise<T>;
}

/** The config alone. */
export async function readProject(options: OpenOptions): Promise<Project> {
  const { runner, from } = options;
  return projectOf(plainConfig(from) ?? loaded(await runner.call(configTask, NO_GAME, from), "the config"), options);
}

/** The config and its games. Fails unless at least one game loads. */
export async function openProject(options: OpenOptions): Promise<{ project: Project; games: Games }> {
  using runner = options.runner.with({ keepsRealms: true });
  const project = await readProject({ ...options, runner });
  return { project, games: await new LoadingGames(project, runner).all };
}

/** Lets work on one game begin while those after it load. No result of that work counts until `all` has come. */
export class LoadingGames implements GameSource {
  /** Fails unless at least one game loads, and no two share an id. */
  readonly all: Promise<Games>;
  readonly #arrivals = new Map<string, PromiseWithResolvers<ListedGame>>();
  readonly #entries: readonly GameEntry[];
  #hasFailed = false;

  constructor(project: Project, runner: Runner) {
    this.#entries = project.games;
    this.all = this.#load(project, runner);
    this.all.catch(() => {
      this.#hasFailed = true;
    });
  }

  /** If only one game is listed, the work begins before its id is known, and counts only if that is the one. */
  async workOn<T>({ game: { id } }: MadeBy, work: (game: Subject) => Promise<T>): Promise<T> {
    const inTheEnd = this.all.then((games) => games.withId(id));
    if (this.#hasFailed) return work(await inTheEnd);
    const begun = this.#entries.length === 1 && this.#arrivals.size === 0 ? work(this.#entries[0]) : undefined;
    begun?.catch(() => {});
    const game = await Promise.race([this.#arrivalOf(id).promise, inTheEnd]);
    return begun ?? work(game);
  }

  async #load(project: Project, runner: Runner): Promise<Games> {
    // Work on an only game does not wait for this, so it may go first.
    if (project.games.length === 1) await new Promise(setImmediate);
    const games = await listGames(project, runner, (game) => this.#arrivalOf(game.id).resolve(game));
    games.expectSome();
    return games;
  }

  #arrivalOf(id: string): PromiseWithResolvers<ListedGame> {
    return cached(this.#arrivals, id, () => Promise.withResolvers());
  }
}

/** Imports each game. They share a process until one fails, and the runner is disposed of if it keeps its realms. */
export async function listGames(project: Project, given: Runner, onLoad?: (game: ListedGame) => void): Promise<Games> {
  const listed: ListedGame[] = [];
  const failures: Refusal[] = [];
  using runner = given.options.keepsRealms ? given : given.with({ keepsRealms: true });
  for (const entry of project.games) {
    const file = shownPath(entry.module);
    try {
      const game = { ...entry, ...loaded(await runner.call(summaryTask, entry, undefined), `the game, ${file},`) };
      listed.push(game);
      onLoad?.(game);
    } catch (error) {
      runner.endRealms();
      if (!(error instanceof UsageError)) throw error;
      failures.push(refusal(file, error));
    }
  }
  return new Games(listed, failures);
}

export class Games implements GameSource {
  readonly loaded: readonly ListedGame[];
  readonly failures: readonly Refusal[];
  readonly #named = new Set<string>();

  constructor(loaded: readonly ListedGame[], failures: readonly Refusal[]) {
    this.loaded = loaded;
    this.failures = failures;
    for (const later of loaded) {
      const first = loaded.find(({ id }) => id === later.id) as ListedGame;
      if (first.module === later.module) continue;
      throw new UsageError(
        `${shownPath(first.module)} and ${shownPath(later.module)} both have the id ${show(first.id)}`,
      );
    }
  }

  /** Fails unless at least one did load. */
  expectSome(): void {
    if (this.loaded.length > 0) return;
    this.every();
    throw new UsageError(`no game: pass --game <module>, or list games in ${CONFIG_FILE}`);
  }

  /** Fails if any did not load. */
  every(): readonly ListedGame[] {
    if (this.failures.length > 0) throw new UsageError(this.failures.map(({ error }) => error).join("\n"));
    return this.loaded;
  }

  /** The game that a replay or a save names. */
  withId(id: string): ListedGame {
    this.#named.add(id);
    const found = this.loaded.find((game) => game.id === id);
    if (found) return found;
    const known = this.loaded.map((game) => show(game.id)).join(" or ");
    const unloaded = this.failures.map(({ error }) => error);
    // A game that did not load may be the file's.
    const more = unloaded.length > 0 ? unloaded : [OTHER_GAME_ADVICE];
    throw new UsageError([`the file is of the game ${show(id)}, not ${known}`, ...more].join("; "));
  }

  workOn<T>({ game }: MadeBy, work: (game: Subject) => Promise<T>): Promise<T> {
    return work(this.withId(game.id));
  }

  /** The ids that no file has asked for with `withId`. */
  neverNamed(): string[] {
    return this.loaded.map(({ id }) => id).filter((id) => !this.#named.has(id));
  }

  /** The game to use when the user named none. */
  only(): ListedGame {
    const choices = [...this.loaded.map(({ module }) => shownPath(module)), ...this.failures.map(({ file }) => file)];
    if (choices.length === 1) return this.every()[0];
    throw new UsageError(`the config lists several games; choose one with --game: ${choices.join(", ")}`);
  }
}

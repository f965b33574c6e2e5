/** The revisions that one command plays on. Each is read out once, however many files need it. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import * as walk from "empathic/walk";
import { messageOf } from "../../../src/values/internal.ts";
import { CONFIG_FILE, CONFIG_FILES } from "../project/config-file.ts";
import type { OpenOptions } from "../project/games.ts";
import { repositoryOf } from "../project/git.ts";
import { isInside } from "../terminal/is-inside.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { type PackageReport, withMissingPackages } from "./package-report.ts";
import { RevisionCopy } from "./revision-copy.ts";
import { asSide, type GameLocation, locateGame } from "./side.ts";

/** A project in the working tree, and its game's module if that is known. */
export type Place = Pick<GameLocation, "root"> & Partial<GameLocation>;

export class Checkouts implements Disposable {
  readonly #copies = new DisposableStack();
  readonly #byCommit = new Map<string, Checkout>();

  of(repository: string, commit: string): Checkout {
    const checkout = this.#byCommit.get(commit) ?? new Checkout(this.#copies.use(new RevisionCopy(repository, commit)));
    this.#byCommit.set(commit, checkout);
    return checkout;
  }

  /** Of the first revision that had to do with today's packages. */
  missingPackages(): PackageReport | undefined {
    return [...this.#byCommit.values()].map(({ copy }) => copy.packages).find((packages) => packages?.notInstalled);
  }

  [Symbol.dispose](): void {
    this.#copies.dispose();
  }
}

export class Checkout {
  readonly copy: RevisionCopy;
  /** Opens its errors. */
  readonly name: string;
  #files?: Promise<readonly string[]>;
  readonly #games = new Map<string, GameLocation>();

  constructor(copy: RevisionCopy) {
    this.copy = copy;
    this.name = `revision ${copy.name}`;
  }

  /**
   * Does `work` with the revision's game of this id. Each failure that names an asset which the copy lacks brings that
   * asset in, and earns another try. `failureIn` finds such a message in a result.
   */
  async withGame<T>(
    id: string,
    now: Place,
    options: OpenOptions,
    work: (game: GameLocation) => Promise<T>,
    failureIn: (result: T) => string | undefined = () => undefined,
  ): Promise<T> {
    const { assets } = this.copy;
    this.#files ??= this.copy.fill(options.runner.options.signal);
    const files = await this.#files;
    try {
      for (;;) {
        let result: T;
        try {
          const game = this.#games.get(id) ?? (await asSide(this.name, this.#locate(id, now, files, options)));
          this.#games.set(id, game);
          result = await work(game);
        } catch (error) {
          if (assets.supplyFor(messageOf(error))) continue;
          throw error;
        }
        const failure = failureIn(result);
        if (failure === undefined || !assets.supplyFor(failure)) return result;
      }
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError(withMissingPackages(this.copy.spelled(error.message), this.copy.packages), { cause: error });
    }
  }

  /** The revision's own config knows where its game was. `--game` wins if the revision has that file. */
  async #locate(id: string, now: Place, files: readonly string[], options: OpenOptions): Promise<GameLocation> {
    const { copy } = this;
    const root = copy.pathOf(realpathSync.native(now.root));
    const module = now.module && copy.pathOf(realPathOf(now.module));
    const configured = files.filter((path) => CONFIG_FILES.includes(basename(path))).map(dirname);
    const nearest = walk.up(root, { last: copy.root }).find((folder) => configured.includes(folder));
    if (module && existsSync(module) && (options.game !== undefined || !nearest)) return { root, module };

    // With no config above it, the whole project was somewhere else.
    const failures: string[] = [];
    for (const folder of nearest ? [nearest] : configured) {
      try {
        return await locateGame({ id, folder }, options.runner);
      } catch (error) {
        failures.push(messageOf(error));
      }
    }
    const lacks = now.module ? `neither ${shownPath(now.module)} nor a` : "no";
    throw new UsageError(failures.join("\n") || `it has ${lacks} ${CONFIG_FILE}`);
  }
}

export function repositoryWith({ root, module }: Place): string {
  const repository = repositoryOf(root);
  if (module === undefined || isInside(repository, realPathOf(module))) return repository;
  throw new UsageError(`the game, ${shownPath(module)}, is outside the repository, so no revision has it`);
}

/** A module that only a revision has keeps its name. */
function realPathOf(module: string): string {
  return existsSync(module) ? realpathSync.native(module) : module;
}

/** A commit's files and games, in a temporary folder that goes however the tool ends. The repository is only read. */

import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as walk from "empathic/walk";
import { cached, messageOf } from "../../../src/values/internal.ts";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { COMMIT_DIGITS } from "../project/build.ts";
import { CONFIG_FILE, CONFIG_FILES } from "../project/config-file.ts";
import type { OpenOptions } from "../project/games.ts";
import { git, realPathOf } from "../project/git.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import type { WriteLine } from "../terminal/write-lines.ts";
import type { History, Place, Revision } from "./history.ts";
import { installPackages } from "./install-packages.ts";
import { LfsAssets } from "./lfs-assets.ts";
import { linkPackages } from "./link-packages.ts";
import { type OnRevision, type PackageReport, withMissingPackages } from "./package-report.ts";
import { asSide, type GameLocation, locateGame } from "./side.ts";

const SUBMODULE_MODE = "160000";

export class RevisionCopy implements Disposable {
  /** Stands for the repository's top folder. */
  readonly #root: string;
  /** The short id of the commit. */
  readonly name: string;
  /** Opens its errors. */
  readonly label: string;
  /** Set once a game has run, if its packages are not today's. */
  packages?: PackageReport;
  readonly #repository: string;
  readonly #commit: string;
  readonly #scratch = makeScratchFolder();
  readonly #assets = new LfsAssets();
  readonly #games = new Map<string, GameLocation>();
  #files?: Promise<readonly string[]>;

  constructor(repository: string, commit: string) {
    this.name = commit.slice(0, COMMIT_DIGITS);
    this.label = `revision ${this.name}`;
    this.#commit = commit;
    this.#repository = repository;
    this.#root = join(this.#scratch.path, "tree");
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
    this.#files ??= this.#fill(options.runner.options.signal);
    const files = await this.#files;
    try {
      for (;;) {
        let result: T;
        try {
          const game = this.#games.get(id) ?? (await asSide(this.label, this.#locate(id, now, files, options)));
          this.#games.set(id, game);
          result = await work(game);
        } catch (error) {
          if (this.#assets.supplyFor(messageOf(error))) continue;
          throw error;
        }
        const failure = failureIn(result);
        if (failure === undefined || !this.#assets.supplyFor(failure)) return result;
      }
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError(withMissingPackages(this.spelled(error.message), this.packages), { cause: error });
    }
  }

  /** The folder will be gone when anyone reads the report, so paths in it are spelled as git does. */
  spelled(text: string): string {
    const roots = [join(this.#root, "/"), `${shownPath(this.#root)}/`];
    return roots.reduce((rest, root) => rest.replaceAll(root, `${this.name}:`), text);
  }

  /** A copy of a result, which must be JSON, that is `spelled` throughout and says which code ran. */
  reportOf<T extends object>(result: T): T & OnRevision {
    const text = JSON.stringify(result, (_, value) => (typeof value === "string" ? this.spelled(value) : value));
    return { ...JSON.parse(text), revision: this.name, packages: this.packages };
  }

  spelledLines<T extends WriteLine>(found: T): T {
    const { at, expectedAt } = found;
    return { ...found, at: at && this.spelled(at), expectedAt: expectedAt && this.spelled(expectedAt) };
  }

  spelledError(error: unknown): unknown {
    return error instanceof UsageError ? new UsageError(this.spelled(error.message), { cause: error }) : error;
  }

  [Symbol.dispose](): void {
    this.#scratch[Symbol.dispose]();
  }

  /** The revision's own config knows where its game was. `--game` wins if the revision has that file. */
  async #locate(id: string, now: Place, files: readonly string[], options: OpenOptions): Promise<GameLocation> {
    const root = this.#pathOf(realpathSync.native(now.root));
    const module = now.module && this.#pathOf(realPathOf(now.module));
    const configured = files.filter((path) => CONFIG_FILES.includes(basename(path))).map(dirname);
    const nearest = walk.up(root, { last: this.#root }).find((folder) => configured.includes(folder));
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

  /** Returns the path of every file of the commit. Those in Git LFS are left to `#assets`. */
  async #fill(signal?: AbortSignal): Promise<string[]> {
    const files = this.#readOut(this.#repository, this.#commit);
    const { covers, report } = await installPackages(this.#repository, this.#root, files, signal);
    this.packages = report?.notInstalled ? { ...report, notInstalled: this.spelled(report.notInstalled) } : report;
    linkPackages(this.#repository, this.#root, files, covers);
    return files;
  }

  /** Where a path of the working tree is in the copy. */
  #pathOf(path: string): string {
    return join(this.#root, relative(this.#repository, path));
  }

  /** Through an index of its own. `git archive` would obey export-ignore, and `git worktree` writes to the repository. */
  #readOut(repository: string, commit: string): string[] {
    const target = this.#pathOf(repository);
    mkdirSync(target, { recursive: true });
    const env = { GIT_INDEX_FILE: join(this.#scratch.path, `index-${commit}`) };
    const failure = `git cannot read out ${commit} in ${repository}`;
    const run = (args: string[], paths?: readonly string[]): string =>
      git(repository, [`--work-tree=${target}`, ...args], failure, {
        env,
        input: paths?.map((path) => `${path}\0`).join(""),
      });
    const checkOut = (paths: readonly string[]): string => run(["checkout-index", "--force", "-z", "--stdin"], paths);

    run(["read-tree", "--no-recurse-submodules", commit]);
    const entries = [...run(["ls-files", "--stage", "-z"]).matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g)];
    const paths = entries.map(([, , , path]) => path);
    const filters = run(["check-attr", "--cached", "-z", "--stdin", "filter"], paths);
    const inLfs = new Set<string>();
    for (const [, path, filter] of filters.matchAll(/([^\0]+)\0filter\0([^\0]*)\0/g)) {
      if (filter === "lfs") inLfs.add(path);
    }
    checkOut(paths.filter((path) => !inLfs.has(path)));
    for (const path of inLfs) this.#assets.add(join(target, path), () => checkOut([path]));
    return entries.flatMap(([, mode, id, path]) => {
      if (mode !== SUBMODULE_MODE) return [join(target, path)];
      return existsSync(join(repository, path, ".git")) ? this.#readOut(join(repository, path), id) : [];
    });
  }
}

/** The revisions that one command plays on. Each is read out once, however many files need it. */
export class Checkouts implements Disposable {
  readonly #byCommit = new Map<string, RevisionCopy>();

  of({ repository }: History, { commit }: Revision): RevisionCopy {
    return cached(this.#byCommit, commit, () => new RevisionCopy(repository, commit));
  }

  /** Of the first revision that had to do with today's packages. */
  missingPackages(): PackageReport | undefined {
    return [...this.#byCommit.values()].find(({ packages }) => packages?.notInstalled)?.packages;
  }

  [Symbol.dispose](): void {
    for (const copy of this.#byCommit.values()) copy[Symbol.dispose]();
  }
}

/** A commit's files in a temporary folder, which goes however the tool ends. The repository is only read. */

import { existsSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { makeScratchFolder } from "../files/scratch-folder.ts";
import { COMMIT_DIGITS } from "../project/build.ts";
import { git } from "../project/git.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import type { WriteLine } from "../terminal/write-lines.ts";
import { installPackages } from "./install-packages.ts";
import { LfsAssets } from "./lfs-assets.ts";
import { linkPackages } from "./link-packages.ts";
import type { OnRevision, PackageReport } from "./package-report.ts";

const SUBMODULE_MODE = "160000";

export class RevisionCopy implements Disposable {
  /** Stands for the repository's top folder. */
  readonly root: string;
  /** The short id of the commit. */
  readonly name: string;
  readonly assets = new LfsAssets();
  /** Set by `fill`, if its packages are not today's. */
  packages?: PackageReport;
  readonly #repository: string;
  readonly #commit: string;
  readonly #scratch = makeScratchFolder();

  constructor(repository: string, commit: string) {
    this.name = commit.slice(0, COMMIT_DIGITS);
    this.#commit = commit;
    this.#repository = repository;
    this.root = join(this.#scratch.path, "tree");
  }

  /** Returns the path of every file of the commit. Those in Git LFS are left to `assets`. */
  async fill(signal?: AbortSignal): Promise<string[]> {
    const files = this.#readOut(this.#repository, this.#commit);
    const { covers, report } = await installPackages(this.#repository, this.root, files, signal);
    this.packages = report?.notInstalled ? { ...report, notInstalled: this.spelled(report.notInstalled) } : report;
    linkPackages(this.#repository, this.root, files, covers);
    return files;
  }

  /** Where a path of the working tree is in the copy. */
  pathOf(path: string): string {
    return join(this.root, relative(this.#repository, path));
  }

  /** The folder will be gone when anyone reads the report, so paths in it are spelled as git does. */
  spelled(text: string): string {
    const roots = [join(this.root, "/"), `${shownPath(this.root)}/`];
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

  /** Through an index of its own. `git archive` would obey export-ignore, and `git worktree` writes to the repository. */
  #readOut(repository: string, commit: string): string[] {
    const target = this.pathOf(repository);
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
    for (const path of inLfs) this.assets.add(join(target, path), () => checkOut([path]));
    return entries.flatMap(([, mode, id, path]) => {
      if (mode !== SUBMODULE_MODE) return [join(target, path)];
      return existsSync(join(repository, path, ".git")) ? this.#readOut(join(repository, path), id) : [];
    });
  }
}

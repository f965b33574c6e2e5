/** A commit's files in a temporary folder, which goes however the tool ends. The repository is only read. */
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { makeScratchFolder } from "../scratch-folder.ts";
import { git } from "./git.ts";
import { linkPackages } from "./link-packages.ts";

const SUBMODULE_MODE = "160000";

export class RevisionCopy implements Disposable {
  /** Stands for the repository's top folder. */
  readonly root: string;
  readonly #repository: string;
  readonly #scratch = makeScratchFolder();

  constructor(repository: string) {
    this.#repository = repository;
    this.root = join(realpathSync(this.#scratch.path), "tree");
  }

  /** Returns the path of every file in the copy. */
  fill(commit: string): string[] {
    const files = this.#readOut(this.#repository, commit);
    linkPackages(this.#repository, this.root, files);
    return files;
  }

  /** Where a path of the working tree is in the copy. */
  pathOf(path: string): string {
    return join(this.root, relative(this.#repository, path));
  }

  [Symbol.dispose](): void {
    this.#scratch[Symbol.dispose]();
  }

  /** Through an index of its own. `git archive` would obey export-ignore, and `git worktree` writes to the repository. */
  #readOut(repository: string, commit: string): string[] {
    const target = this.pathOf(repository);
    mkdirSync(target, { recursive: true });
    const env = { GIT_INDEX_FILE: join(this.#scratch.path, `index-${commit}`) };
    const run = (...args: string[]): string =>
      git(repository, [`--work-tree=${target}`, ...args], `git cannot read out ${commit} in ${repository}`, env);
    run("read-tree", "--no-recurse-submodules", commit);
    run("checkout-index", "--all", "--force");
    const entries = run("ls-files", "--stage", "-z").matchAll(/(\d+) (\w+) \d\t([^\0]+)\0/g);
    return [...entries].flatMap(([, mode, id, path]) => {
      if (mode !== SUBMODULE_MODE) return [join(target, path)];
      return existsSync(join(repository, path, ".git")) ? this.#readOut(join(repository, path), id) : [];
    });
  }
}

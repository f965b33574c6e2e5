/** The commits that may have made a file, likeliest first. A file keeps its history when it is renamed. */
import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isInside } from "../host/terminal/is-inside.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { git } from "./git.ts";

const MAX_CHANGES = 3;
const MAX_CANDIDATES = 12;
const DEEPEN = "fetch the rest with: git fetch --unshallow";

export interface Revision {
  readonly commit: string;
  readonly subject: string;
  /**
   * Why this one: it was named, it last changed the file, the file has no commit and this is HEAD, or the likelier
   * ones do not reproduce the file.
   */
  readonly chosen: "named" | "last-change" | "head" | "searched";
}

interface FileCommit {
  readonly commit: string;
  readonly parent?: string;
}

interface Rename {
  readonly from: string;
  readonly isEdited: boolean;
}

export class History {
  readonly #repository: string;
  readonly #isShallow: boolean;

  constructor(repository: string) {
    this.#repository = repository;
    this.#isShallow = this.#ask("rev-parse", "--is-shallow-repository") === "true";
  }

  revision(name: string, chosen: Revision["chosen"] = "named"): Revision {
    const hint = this.#isShallow ? `. This clone is shallow; ${DEEPEN}` : "";
    const failure = `the repository has no commit ${JSON.stringify(name)}${hint}`;
    const verify = (spec: string): string =>
      git(this.#repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", spec], failure);
    // In two steps, because a search such as `:/fix` would take the suffix for part of its text.
    const commit = verify(`${verify(name)}^{commit}`);
    return { commit, subject: this.#ask("log", "-1", "--format=%s", commit, "--"), chosen };
  }

  /** The file's last changes, each with its parent, as a run is often recorded before an edit. Then the newest commits. */
  *candidatesFor(file: string): Iterable<Revision> {
    const head = this.revision("HEAD", "head");
    const path = realpathSync(file);
    const changes = isInside(this.#repository, path) ? this.#changesTo(path) : [];
    const [last] = changes;
    // Where a shallow history is cut off, every file seems to have been added.
    if (this.#isShallow && last && !last.parent) {
      throw new UsageError(
        `this clone is too shallow to tell which commit last changed the file; pass --against <revision>, or ${DEEPEN}`,
      );
    }
    yield last ? this.revision(last.commit, "last-change") : head;
    const commits = new Set([
      ...changes.flatMap(({ commit, parent }) => (parent ? [commit, parent] : [commit])),
      head.commit,
      ...this.#ask("rev-list", `--max-count=${MAX_CANDIDATES}`, head.commit, "--").split("\n"),
    ]);
    for (const commit of [...commits].slice(1, MAX_CANDIDATES)) yield this.revision(commit, "searched");
  }

  /** Newest first, without bare renames. `git log --follow` would miss a change that was made in a merge. */
  #changesTo(file: string): FileCommit[] {
    const changes: FileCommit[] = [];
    let path = this.#nameAtHead(relative(this.#repository, file).replaceAll(sep, "/"));
    for (let from = "HEAD"; from && changes.length < MAX_CHANGES; ) {
      const [commit, parent] = this.#ask("log", "-1", "--no-follow", "--format=%H %P", from, "--", path).split(" ");
      if (!commit) break;
      const rename = parent ? this.#renameTo(path, "diff-tree", "-r", parent, commit) : undefined;
      if (!rename || rename.isEdited) changes.push({ commit, parent });
      path = rename?.from ?? path;
      from = parent;
    }
    return changes;
  }

  /** Sees through a rename that has no commit yet, whether or not git was told of it. */
  #nameAtHead(path: string): string {
    if (this.#ask("ls-tree", "HEAD", "--", path) !== "") return path;
    const staged = this.#renameTo(path, "diff-index", "--cached", "HEAD");
    if (staged) return staged.from;
    const id = this.#ask("hash-object", "--no-filters", "--", path);
    const twins = this.#ask("ls-tree", "-r", "-z", "HEAD").matchAll(new RegExp(`blob ${id}\t([^\0]+)`, "g"));
    return [...twins].map(([, twin]) => twin).find((twin) => !existsSync(join(this.#repository, twin))) ?? path;
  }

  #renameTo(path: string, command: string, ...args: string[]): Rename | undefined {
    const listed = this.#ask(command, "--find-renames", "--diff-filter=R", "--raw", "-z", ...args, "--");
    for (const [, before, after, from, to] of listed.matchAll(/:\d+ \d+ (\w+) (\w+) R\d+\0([^\0]+)\0([^\0]+)\0/g)) {
      if (to === path) return { from, isEdited: before !== after };
    }
    return undefined;
  }

  #ask(...args: string[]): string {
    return git(this.#repository, args, "git cannot read the history");
  }
}

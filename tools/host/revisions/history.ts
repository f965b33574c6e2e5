/** The commits that may have made a file, likeliest first. A file keeps its history when it is renamed. */

import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { attempt } from "../../../src/values/internal.ts";
import { DERIVED_PREFIX, DIRTY_SUFFIX } from "../project/build.ts";
import { git, realPathOf, repositoryOf } from "../project/git.ts";
import { isInside } from "../terminal/is-inside.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { plain, shownPath } from "../terminal/words.ts";
import type { GameLocation } from "./side.ts";

const MAX_CHANGES = 3;
const MAX_CANDIDATES = 12;
/** A commit, a tag or what `git describe` prints. It cannot be an option, a search or a range. */
const BUILD_NAME = /^\w[\w.+/-]*$/;
const DEEPEN = "fetch the rest with: git fetch --unshallow";

/** A project in the working tree, and its game's module if that is known. */
export type Place = Pick<GameLocation, "root"> & Partial<GameLocation>;

export interface Revision {
  readonly commit: string;
  readonly subject: string;
  /**
   * Why this one: it was named, the file names it as its build, it last changed the file, the file has no commit and this is HEAD, or the likelier
   * ones do not reproduce the file.
   */
  readonly chosen: "named" | "recorded" | "last-change" | "head" | "searched";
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
  readonly repository: string;
  readonly #isShallow: boolean;

  constructor({ root, module }: Place) {
    this.repository = repositoryOf(root);
    if (module !== undefined && !isInside(this.repository, realPathOf(module)))
      throw new UsageError(`the game, ${shownPath(module)}, is outside the repository, so no revision has it`);
    this.#isShallow = this.#ask("rev-parse", "--is-shallow-repository") === "true";
  }

  revision(name: string, chosen: Revision["chosen"] = "named"): Revision {
    const hint = this.#isShallow ? `. This clone is shallow; ${DEEPEN}` : "";
    const failure = `the repository has no commit ${JSON.stringify(name)}${hint}`;
    const verify = (spec: string): string =>
      git(this.repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", spec], failure);
    // In two steps, because a search such as `:/fix` would take the suffix for part of its text.
    const commit = verify(`${verify(name)}^{commit}`);
    return { commit, subject: this.#ask("log", "-1", "--format=%s", commit, "--"), chosen };
  }

  /** The commit that a replay's build names. A build is anyone's text. */
  recorded(build: string | undefined): Revision {
    const instead = "name a commit with --revision <revision>";
    if (build === undefined) throw new UsageError(`the file does not say which build recorded it; ${instead}`);
    if (build.startsWith(DERIVED_PREFIX)) {
      const advice = `${instead}, and have the page pass its commit as build`;
      throw new UsageError(`the file's build is a hash of the game's code, and names no commit; ${advice}`);
    }
    const name = build.endsWith(DIRTY_SUFFIX) ? build.slice(0, -DIRTY_SUFFIX.length) : build;
    const found = BUILD_NAME.test(name) ? attempt(() => this.revision(name, "recorded")) : undefined;
    const subject = `the file's build, ${plain(JSON.stringify(build))},`;
    if (!found?.ok) {
      const fetch = this.#isShallow ? `this clone is shallow, so ${DEEPEN}` : "fetch it";
      throw new UsageError(`${subject} is no commit or tag of this repository; ${fetch}, or ${instead}`);
    }
    if (name === build) return found.value;
    throw new UsageError(
      `${subject} had uncommitted changes, so no commit has its code; to try the one that it began from, pass --revision ${name}`,
    );
  }

  /** The file's build first, if HEAD descends from it: a file alone cannot make a stranger's fetched branch run. */
  *candidatesFor(file: string, build?: string): Iterable<Revision> {
    const recorded = attempt(() => {
      const revision = this.recorded(build);
      this.#ask("merge-base", "--is-ancestor", revision.commit, "HEAD");
      return revision;
    });
    if (recorded.ok) yield recorded.value;
    for (const revision of this.#candidatesNear(file)) {
      if (!recorded.ok || revision.commit !== recorded.value.commit) yield revision;
    }
  }

  /** The file's last changes, each with its parent, as a run is often recorded before an edit. Then the newest commits. */
  *#candidatesNear(file: string): Iterable<Revision> {
    const head = this.revision("HEAD", "head");
    const path = realpathSync.native(file);
    const changes = isInside(this.repository, path) ? this.#changesTo(path) : [];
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
    let path = this.#nameAtHead(relative(this.repository, file).replaceAll(sep, "/"));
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
    return [...twins].map(([, twin]) => twin).find((twin) => !existsSync(join(this.repository, twin))) ?? path;
  }

  #renameTo(path: string, command: string, ...args: string[]): Rename | undefined {
    const listed = this.#ask(command, "--find-renames", "--diff-filter=R", "--raw", "-z", ...args, "--");
    for (const [, before, after, from, to] of listed.matchAll(/:\d+ \d+ (\w+) (\w+) R\d+\0([^\0]+)\0([^\0]+)\0/g)) {
      if (to === path) return { from, isEdited: before !== after };
    }
    return undefined;
  }

  #ask(...args: string[]): string {
    return git(this.repository, args, "git cannot read the history");
  }
}

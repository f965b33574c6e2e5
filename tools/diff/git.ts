/** Asks git about a repository. No question changes it, runs one of its hooks, or reads a name as a flag or a pattern. */
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { isInside } from "../is-inside.ts";
import { UsageError } from "../usage-error.ts";

const SETTINGS = [
  // Git spells it this way on Windows too.
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);

export interface Revision {
  readonly commit: string;
  readonly subject: string;
  /** Why this one: it was named, it last changed the file, or the file has no commit and this is HEAD. */
  readonly chosen: "named" | "last-change" | "head";
}

/** Returns what git printed. `failure` opens the error if git refuses. */
export function git(cwd: string, args: readonly string[], failure: string, env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout, stderr } = spawnSync("git", [...SETTINGS, "--literal-pathspecs", ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw new UsageError(`comparing with a revision needs git, which did not start: ${error.message}`);
  if (status !== 0) throw new UsageError([failure, stderr.trim()].filter(Boolean).join("\n"));
  return stdout.replace(/\n$/, "");
}

export function repositoryOf(folder: string): string {
  const failure = "comparing with a revision needs a git repository; without one, name two files";
  return realpathSync(git(folder, ["rev-parse", "--show-toplevel"], failure));
}

export function chooseRevision(repository: string, file: string, name: string | undefined): Revision {
  const ask = (...args: string[]): string => git(repository, args, "git cannot read the history");
  const isShallow = ask("rev-parse", "--is-shallow-repository") === "true";
  const deepen = "fetch the rest with: git fetch --unshallow";

  function resolve(text: string, chosen: Revision["chosen"]): Revision {
    const hint = isShallow ? `. This clone is shallow; ${deepen}` : "";
    const failure = `the repository has no commit ${JSON.stringify(text)}${hint}`;
    const verify = (spec: string): string =>
      git(repository, ["rev-parse", "--verify", "--quiet", "--end-of-options", spec], failure);
    // In two steps, because a search such as `:/fix` would take the suffix for part of its text.
    const commit = verify(`${verify(text)}^{commit}`);
    return { commit, subject: ask("log", "-1", "--format=%s", commit, "--"), chosen };
  }

  if (name !== undefined) return resolve(name, "named");
  const head = resolve("HEAD", "head");
  const path = realpathSync(file);
  const found = isInside(repository, path) ? ask("log", "-1", "--no-follow", "--format=%H %P", "--", path) : "";
  if (found === "") return head;
  const [commit, parent] = found.split(" ");
  // Where a shallow history is cut off, every file seems to have been added.
  if (isShallow && !parent) {
    throw new UsageError(
      `this clone is too shallow to tell which commit last changed the file; pass --against <revision>, or ${deepen}`,
    );
  }
  return resolve(commit, "last-change");
}

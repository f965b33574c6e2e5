/** Asks git about a repository. No question changes it, runs one of its hooks, or reads a name as a flag or a pattern. */
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { UsageError } from "../terminal/usage-error.ts";

const SETTINGS = [
  // Git spells it this way on Windows too.
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  // On Windows, a path that fits in the repository may pass 260 characters in the temporary folder.
  "core.longpaths=true",
  "core.sparseCheckout=false",
  "core.splitIndex=false",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);

/** Settings from the environment, such as `safe.directory`, hold in any repository. Git keeps them for submodules too. */
const KEPT_VARIABLES = ["GIT_CONFIG_PARAMETERS", "GIT_CONFIG_COUNT"];

let environment: NodeJS.ProcessEnv | undefined;

export interface GitOptions {
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
}

/** Returns what git printed. `failure` opens the error if git refuses. */
export function git(cwd: string, args: readonly string[], failure: string, { env, input }: GitOptions = {}): string {
  environment ??= withoutHookVariables();
  return spawnGit([...SETTINGS, "--literal-pathspecs", ...args], failure, {
    cwd,
    input,
    env: { ...environment, ...env },
  });
}

/** Git tells a hook where its repository and index are, in variables that would mislead git in any other folder. */
export function withoutHookVariables(): NodeJS.ProcessEnv {
  const local = spawnGit(["rev-parse", "--local-env-vars"], "git cannot list its variables", {}).split("\n");
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !local.includes(name) || KEPT_VARIABLES.includes(name)),
  );
}

function spawnGit(args: readonly string[], failure: string, options: SpawnSyncOptions): string {
  const { error, status, stdout, stderr } = spawnSync("git", args, {
    ...options,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw new UsageError(`comparing with a revision needs git, which did not start: ${error.message}`);
  if (status !== 0) throw new UsageError([failure, stderr.trim()].filter(Boolean).join("\n"));
  return stdout.replace(/\n$/, "");
}

/** Compare it only with paths from `realpathSync.native`: on Windows the plain one keeps short names, which git does not. */
export function repositoryOf(folder: string): string {
  const failure = "comparing with a revision needs a git repository; without one, name two files";
  return realpathSync.native(git(folder, ["rev-parse", "--show-toplevel"], failure));
}

/** A module that only a revision has keeps its name. */
export function realPathOf(module: string): string {
  return existsSync(module) ? realpathSync.native(module) : module;
}

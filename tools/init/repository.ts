/** Where a project lies in its git repository, and how its packages are installed there. */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, posix, relative, sep } from "node:path";
import * as walk from "empathic/walk";
import picomatch from "picomatch";
import { attempt } from "../../src/values/internal.ts";
import { git } from "../host/project/git.ts";
import { PACKAGE_MANAGERS } from "../host/project/package-managers.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { parseManifest } from "./manifest.ts";

export interface Place {
  /** The repository's root. A project that is in no repository is its own. */
  readonly top: string;
  /** The project's folder, from `top`. Empty if they are the same. */
  readonly folder: string;
  /** The folders of the repository that hold the project, nearest first. */
  readonly above: readonly string[];
  /** The commands, and the folder from `top` that has the lockfile. */
  readonly install: { readonly local: string; readonly ci: string; readonly folder: string };
}

export function placeOf(root: string): Place {
  const existing = walk.up(root).find((path) => existsSync(path)) ?? root;
  const project = join(realpathSync.native(existing), relative(existing, root));
  const holder = walk.up(project).find((path) => existsSync(join(path, ".git")));
  const top = holder && holder !== project && !ignores(holder, project) ? holder : project;
  const above = top === project ? [] : walk.up(project, { last: top }).slice(1);
  const home = above.find((path) => isMember(project, path)) ?? project;
  const { name, ci } =
    PACKAGE_MANAGERS.find(({ lockfiles }) => lockfiles.some((file) => existsSync(join(home, file)))) ??
    PACKAGE_MANAGERS[0];
  const local = `${name} install`;
  return { top, folder: pathFrom(top, project), above, install: { local, ci, folder: pathFrom(top, home) } };
}

export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** An ignored project never reaches GitHub with this repository. Git answers by its exit code. */
function ignores(top: string, project: string): boolean {
  const path = `./${pathFrom(top, project)}/package.json`;
  return attempt(() => git(top, ["--no-literal-pathspecs", "check-ignore", "--quiet", path], "")).ok;
}

function isMember(project: string, workspace: string): boolean {
  const globs = memberGlobs(workspace).map((glob) => glob.replace(/\/$/, ""));
  const matches = (glob: string): boolean => picomatch.isMatch(pathFrom(workspace, project), posix.normalize(glob));
  return (
    globs.some((glob) => !glob.startsWith("!") && matches(glob)) &&
    !globs.some((glob) => glob.startsWith("!") && matches(glob.slice(1)))
  );
}

function memberGlobs(folder: string): string[] {
  const pnpm = join(folder, "pnpm-workspace.yaml");
  const manifest = join(folder, "package.json");
  let listed: unknown;
  if (existsSync(pnpm)) {
    const parsed = attempt(() => Bun.YAML.parse(readFileSync(pnpm, "utf8")));
    if (!parsed.ok) throw new UsageError(`${shownPath(pnpm)} is not valid YAML; nothing was written`);
    listed = parsed.value;
  } else if (existsSync(manifest)) listed = parseManifest(manifest, readFileSync(manifest, "utf8")).workspaces;
  const globs = Array.isArray(listed) ? listed : (listed as { packages?: unknown } | undefined)?.packages;
  return Array.isArray(globs) ? globs.filter((glob) => typeof glob === "string") : [];
}

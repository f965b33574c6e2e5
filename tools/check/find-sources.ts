/** The files that a check starts from. What they import is added as it is found. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import type { Project } from "../project/project.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { isSource, SOURCE_EXTENSIONS } from "./resolve-import.ts";
import { DEFAULT_QUARANTINE, globsOf } from "./zones.ts";

/** Left out of a walk through a folder, and still checked if named or imported. */
export const NOT_SIMULATION = [
  "**/node_modules/**",
  "{dist,build,coverage}/**",
  "**/{test,tests,__tests__}/**",
  "**/*.{test,spec,min}.*",
  "{ticktape,vite,vitest,eslint,rollup,webpack,playwright}.config.*",
];

export function findSources(paths: readonly string[], { root, games, config }: Project): string[] {
  if (paths.length > 0) return paths.flatMap(sourcesAt);
  const { simulation, quarantine = DEFAULT_QUARANTINE } = config.check ?? {};
  const listed = (simulation ?? [existsSync(join(root, "src")) ? "src" : "."]).flatMap((entry) => {
    const files = walk(root, [entry]);
    if (simulation && files.length === 0) throw new UsageError(`check.simulation: "${entry}" matches no source file`);
    return files;
  });
  return [...games.flatMap(({ module }) => sourcesAt(module)), ...listed, ...walk(root, quarantine)];
}

function sourcesAt(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`cannot find ${shownPath(path)}`);
  if (stats.isDirectory()) return walk(path, ["."]);
  if (isSource(path)) return [realpathSync(path)];
  throw new UsageError(`${shownPath(path)} is not source code; the checker reads ${SOURCE_EXTENSIONS.join(" ")}`);
}

function walk(cwd: string, zone: readonly string[]): string[] {
  const files = globSync(globsOf(zone), { cwd, absolute: true, expandDirectories: false, ignore: NOT_SIMULATION });
  return files
    .filter(isSource)
    .map((file) => realpathSync(file))
    .sort();
}

/**
 * The files that a check starts from. What they import is added as it is found. A folder or link that a walk could not
 * enter is listed as a file is, so that the attempt to read it reports it.
 */
import { existsSync, lstatSync, readdirSync, realpathSync, statSync } from "node:fs";
import { extname, join, relative, resolve, sep } from "node:path";
import picomatch from "picomatch";
import { globSync } from "tinyglobby";
import { attempt, unlessThrows } from "../../src/values/internal.ts";
import type { Project } from "../host/project/project.ts";
import { isInside } from "../host/terminal/is-inside.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { isSource, SOURCE_EXTENSIONS } from "./analysis/resolve-import.ts";
import { DEFAULT_QUARANTINE, globsOf, matcherFor } from "./zones.ts";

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
  // The search for a quarantine crosses the whole project, where a folder such as a database's may well be locked.
  const quarantined = walk(root, quarantine, matcherFor(root, quarantine));
  return [...games.map(({ module }) => gameAt(module)), ...listed, ...quarantined];
}

/** Its real path if it has one. */
export function realPathOf(path: string): string {
  return unlessThrows(() => realpathSync(path)) ?? resolve(path);
}

function gameAt(module: string): string {
  if (!existsSync(module)) throw new UsageError(`cannot find the game, ${shownPath(module)}`);
  return sourceAt(module);
}

function sourcesAt(path: string): string[] {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  if (!stats.ok) return [resolve(path)];
  if (!stats.value) throw new UsageError(`cannot find ${shownPath(path)}`);
  return stats.value.isDirectory() ? walk(resolve(path), ["."]) : [sourceAt(path)];
}

function sourceAt(path: string): string {
  if (isSource(path)) return realPathOf(path);
  throw new UsageError(`${shownPath(path)} is not source code; the checker reads ${SOURCE_EXTENSIONS.join(" ")}`);
}

/** Of what it could not enter, it keeps the paths that `matters`. */
function walk(cwd: string, zone: readonly string[], matters = mayHoldSource(cwd, zone)): string[] {
  const blocked: string[] = [];
  // The glob library passes over every error, so they are noted on their way to it.
  function noting<Call extends (path: string, ...rest: never[]) => unknown>(call: Call): Call {
    return ((path, ...rest) => {
      try {
        return call(path, ...rest);
      } catch (error) {
        if (!isAbsent(resolve(path))) blocked.push(resolve(path));
        throw error;
      }
    }) as Call;
  }
  const fs = { readdirSync: noting(readdirSync), realpathSync: noting(realpathSync), statSync };
  const files = globSync(globsOf(zone), { cwd, fs, absolute: true, expandDirectories: false, ignore: NOT_SIMULATION });
  const isLeftOut = matcherFor(cwd, [...NOT_SIMULATION, "**/.*"]);
  const unread = blocked.filter((path) => matters(path) && !isLeftOut(path) && !isLinkToAsset(path));
  return [...files.filter(isSource), ...unread].map(realPathOf).sort();
}

/** Whether a path is in the zone, or on the way to it. */
function mayHoldSource(cwd: string, zone: readonly string[]): (path: string) => boolean {
  const ways = globsOf(zone).flatMap((glob) =>
    glob.split("/").map((_, end, parts) => parts.slice(0, end + 1).join("/")),
  );
  const matches = picomatch(ways.filter(Boolean));
  return (path) => isInside(path, cwd) || matches(relative(cwd, path).replaceAll(sep, "/"));
}

/** A zone may name a folder that the project does not have. */
function isAbsent(path: string): boolean {
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  return stats.ok && (!stats.value || stats.value.isFile());
}

function isLinkToAsset(path: string): boolean {
  return extname(path) !== "" && !isSource(path) && unlessThrows(() => lstatSync(path).isSymbolicLink()) === true;
}

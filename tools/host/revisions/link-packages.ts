/**
 * Gives a copy of a revision the packages that are installed now, at the same levels, except where it has its own. A
 * workspace package is the repository's own code, so its link leads to the copy: otherwise both sides would run today's
 * version of it.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import * as walk from "empathic/walk";
import { attempt } from "../../../src/values/internal.ts";
import { isInside } from "../terminal/is-inside.ts";

const MODULES = "node_modules";

/** The folder above `copy` must be the caller's own: it takes the packages that no level of the copy has. */
export function linkPackages(
  repository: string,
  copy: string,
  files: readonly string[],
  hasOwnPackages: (folder: string) => boolean,
): void {
  const workspaces = workspacesIn(files);

  function targetOf(name: string, installed: string): string {
    const way = relative(repository, installed);
    if (!isInside(repository, installed) || way.split(sep).includes(MODULES)) return installed;
    const samePlace = join(copy, way);
    const places = workspaces.get(name) ?? [];
    if (places.length > 0 && !places.includes(samePlace)) return places[0];
    return existsSync(samePlace) ? samePlace : installed;
  }

  function mirror(from: string, to: string): void {
    for (const name of packagesIn(join(from, MODULES))) {
      link(targetOf(name, realpathSync.native(join(from, MODULES, name))), join(to, MODULES, name));
    }
  }

  const folders = new Set([...new Set(files.map(dirname))].flatMap((folder) => walk.up(folder, { last: copy })));
  for (const folder of folders) {
    if (!hasOwnPackages(folder)) mirror(join(repository, relative(copy, folder)), folder);
  }

  const outside = dirname(copy);
  // Even an empty one keeps Bun from downloading a package that it cannot find.
  mkdirSync(join(outside, MODULES));
  // A project that has moved since then still finds what is installed for it, and so does one under another's roof.
  for (const folder of [...walk.up(process.cwd()), ...walk.up(repository)]) mirror(folder, outside);
  for (const [name, [place]] of workspaces) link(place, join(outside, MODULES, name));
}

function workspacesIn(files: readonly string[]): Map<string, string[]> {
  const places = new Map<string, string[]>();
  for (const file of files.filter((path) => basename(path) === "package.json")) {
    const name = attempt(() => JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")).name);
    if (!name.ok || typeof name.value !== "string" || !/^(@\w[\w.-]*\/)?\w[\w.-]*$/.test(name.value)) continue;
    places.set(name.value, [...(places.get(name.value) ?? []), dirname(file)]);
  }
  return places;
}

function packagesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .flatMap((name) => (name.startsWith("@") ? packagesIn(join(folder, name)).map((own) => `${name}/${own}`) : [name]))
    .filter((name) => !name.startsWith(".") && existsSync(join(folder, name)));
}

/** What is there first stays: a committed package, or one from a nearer level. */
function link(target: string, path: string): void {
  if (existsSync(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, "junction");
}

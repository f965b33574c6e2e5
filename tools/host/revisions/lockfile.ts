/** Reads the lockfiles of Bun, pnpm, Yarn and npm, far enough to name the packages in which two differ. */

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { compareText, grouped } from "../../../src/values/internal.ts";
import { PACKAGE_MANAGERS, type PackageManager } from "../project/package-managers.ts";
import type { PackageChange } from "./package-report.ts";

export interface Lockfile {
  readonly path: string;
  readonly manager: PackageManager["name"];
  /** With no byte-order mark, and plain line ends. Bun's binary lockfile is as Bun prints it, in Yarn's form. */
  readonly text: string;
}

interface Locked {
  readonly name: string;
  readonly version: string;
  /** Tells apart two tarballs or commits of one version. */
  readonly digest?: string;
}

interface NpmEntry {
  readonly version?: string;
  readonly integrity?: string;
  readonly resolved?: string;
  readonly dependencies?: Record<string, NpmEntry>;
}

interface PnpmEntry {
  readonly name?: string;
  readonly version?: string;
  readonly resolution?: { readonly integrity?: string; readonly commit?: string };
}

export function lockfilesIn(folder: string): Lockfile[] {
  return PACKAGE_MANAGERS.flatMap(({ name, lockfiles }) =>
    lockfiles
      .map((file) => join(folder, file))
      .filter((path) => existsSync(path))
      .map((path) => ({ path, manager: name, text: textOf(path) })),
  );
}

function textOf(path: string): string {
  const bytes = path.endsWith(".lockb") ? execFileSync(process.execPath, [path]) : readFileSync(path);
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  return lines.map((line) => line.trimEnd()).join("\n");
}

/** Leaves out workspaces, which are the repository's own code, and ticktape. Throws if a lockfile is damaged. */
export function changesBetween(was: Lockfile, now: Lockfile | undefined): PackageChange[] {
  const sides = [lockedIn(was), now ? lockedIn(now) : []].map((all) => grouped(all, ({ name }) => name));
  // Each manager has digests of its own.
  const identity = ({ version, digest }: Locked): string => `${version} ${was.manager === now?.manager && digest}`;
  const names = new Set(sides.flatMap((side) => [...side.keys()]).filter((name) => name !== "ticktape"));
  return [...names].sort(compareText).flatMap((name) => {
    const [before, after] = sides.map((side) => side.get(name) ?? []);
    const [left, right] = [before, after].map((locked) => distinct(locked.map(identity)).join());
    return left === right ? [] : { name, was: versionsOf(before), now: versionsOf(after) };
  });
}

function versionsOf(locked: readonly Locked[]): string[] {
  return distinct(locked.map(({ version }) => version));
}

function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts)].sort(compareText);
}

function lockedIn({ path, manager, text }: Lockfile): Locked[] {
  const read = { bun: lockedByBun, pnpm: lockedByPnpm, yarn: lockedByYarn, npm: lockedByNpm };
  return read[basename(path) === "bun.lockb" ? "yarn" : manager](text);
}

/** Splits `@scope/name@1.0.0`. */
function specOf(spec: string): Locked {
  const at = spec.indexOf("@", 1);
  return { name: spec.slice(0, at), version: spec.slice(at + 1) };
}

function lockedByBun(text: string): Locked[] {
  const { packages = {} } = Bun.JSONC.parse(text) as { packages?: Record<string, [string, ...unknown[]]> };
  return Object.values(packages)
    .map(([spec, ...rest]) => ({ ...specOf(spec), digest: rest.findLast((part) => typeof part === "string") }))
    .filter(({ version }) => !version.startsWith("workspace:"));
}

function lockedByPnpm(text: string): Locked[] {
  // The project's document is the last. One before it locks pnpm itself.
  const { packages = {} } = [Bun.YAML.parse(text)].flat().at(-1) as { packages?: Record<string, PnpmEntry> };
  return Object.entries(packages).map(([key, { name, version, resolution }]) => {
    // Older versions write `/name/1.0.0_peer` or `/name@1.0.0(peer)`.
    const spec = specOf(key.replace(/^\/((?:@[^/]+\/)?[^/@]+)[/@]([^_(]+).*/, "$1@$2"));
    const digest = resolution?.integrity ?? resolution?.commit;
    return { name: name ?? spec.name, version: version ?? spec.version, digest };
  });
}

/** Yarn 1 has a form of its own, and later versions write YAML of nearly the same shape. */
function lockedByYarn(text: string): Locked[] {
  return [...text.matchAll(/^"?(@?[^\s@#]+)@(.*):\n((?: .*\n?)+)/gm)].flatMap(([, name, range, body]) => {
    const field = (key: string): string | undefined => new RegExp(`^  ${key}:? "?([^"\n]+)`, "m").exec(body)?.[1];
    const digest = field("integrity") ?? field("checksum") ?? field("resolved");
    return range.includes("workspace:") ? [] : { name, version: field("version") ?? range, digest };
  });
}

function lockedByNpm(text: string): Locked[] {
  const { packages, dependencies }: NpmEntry & { packages?: Record<string, NpmEntry> } = JSON.parse(text);
  const nested = (tree: NpmEntry["dependencies"] = {}): [string, NpmEntry][] =>
    Object.entries(tree).flatMap(([name, entry]) => [[`node_modules/${name}`, entry], ...nested(entry.dependencies)]);
  // The first version of the format is a tree.
  const entries = packages ? Object.entries(packages) : nested(dependencies);
  return entries.flatMap(([path, { version, integrity, resolved }]) => {
    const name = /.*node_modules\/(.+)/.exec(path)?.[1];
    return name && version ? { name, version, digest: integrity ?? resolved } : [];
  });
}

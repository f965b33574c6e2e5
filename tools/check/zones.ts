/** Which rules hold where. A zone is a list of folders, files or globs, relative to the project's root. */
import { isAbsolute, relative, sep } from "node:path";
import picomatch from "picomatch";
import type { CheckConfig } from "../host/project/config.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { RULES } from "./rules/index.ts";

export const DEFAULT_QUARANTINE = ["**/src/pixi"];
const OFF_BY_DEFAULT = ["no-throw"];

export interface Zones {
  isQuarantined(path: string): boolean;
  isIgnored(path: string): boolean;
  isOn(rule: string): boolean;
  isTrusted(packageName: string): boolean;
}

/** `games` has the paths of the games' modules, which are simulation code whatever zone they lie in. */
export function createZones(
  root: string,
  { quarantine = DEFAULT_QUARANTINE, ignore = [], rules = {}, trustedPackages = [] }: CheckConfig = {},
  games: readonly string[] = [],
): Zones {
  const names = RULES.map(({ name }) => name);
  const unknown = Object.keys(rules).find((name) => !names.includes(name));
  if (unknown) throw new UsageError(`check.rules: there is no rule "${unknown}"; use one of: ${names.join(", ")}`);
  const [inQuarantine, inIgnore] = [matcherFor(root, quarantine), matcherFor(root, ignore)];
  return {
    isQuarantined: (path) => inQuarantine(path) && !games.includes(path),
    isIgnored: (path) => inIgnore(path) && !games.includes(path),
    isTrusted: picomatch([...trustedPackages]),
    isOn: (rule) => rules[rule] ?? !OFF_BY_DEFAULT.includes(rule),
  };
}

/** Each entry as itself and as a folder. */
export function globsOf(zone: readonly string[]): string[] {
  return zone
    .map((entry) => entry.replace(/^\.\/|\/+$/g, ""))
    .flatMap((entry) => (entry === "." ? ["**"] : [entry, `${entry}/**`]));
}

export function matcherFor(root: string, zone: readonly string[]): (path: string) => boolean {
  const matches = picomatch(globsOf(zone), { dot: true });
  return (path) => {
    const inside = relative(root, path).replaceAll(sep, "/");
    // `**` does not match `..`, so a file outside the root is also tried by what follows the dots.
    return !isAbsolute(inside) && (matches(inside) || matches(inside.replace(/^(\.\.\/)+/, "…/")));
  };
}

/** Installed packages are not read, so someone has to vouch for each one that the checker does not know. */
import { importsOf } from "../analysis/imports.ts";
import { IMPURE_PACKAGES } from "../analysis/impure-packages.ts";
import { PIXI } from "./import.ts";
import type { Rule } from "./rule.ts";

const DETERMINISTIC = /^@dimforge\/rapier[23]d-deterministic/;

const rule: Rule = {
  name: "unknown-package",
  summary: "A package that simulation code runs is known to the checker, or the config vouches for it",
  description: "Installed packages are not read, so one that the checker does not know can hide any input.",
  remedy:
    "Make sure that it uses no clock, randomness or state of its own, then list it under `check.trustedPackages`.",
  *check(file, surroundings) {
    const seen = new Set<string>();
    for (const { specifier, node, loader, isCode } of importsOf(file)) {
      const name = isCode && surroundings.untrustedPackageOf(specifier, loader);
      if (!name || seen.has(name) || isKnown(name)) continue;
      seen.add(name);
      yield {
        node,
        package: name,
        message: `The package "${name}" runs in the simulation, and the checker neither reads nor knows it`,
        instead: `make sure that it uses no clock, randomness or state of its own, then add "${name}" to check.trustedPackages; if it only draws or takes input, list the code that imports it under check.quarantine`,
      };
    }
  },
};

export default rule;

function isKnown(name: string): boolean {
  return PIXI.test(name) || DETERMINISTIC.test(name) || IMPURE_PACKAGES.some((known) => known.name.test(name));
}

/** The rules about what simulation code loads, and in what order. */
import { computedImportsOf, importsOf } from "../analysis/imports.ts";
import { IMPURE_PACKAGES } from "../analysis/impure-packages.ts";
import { isBuiltIn } from "../analysis/resolve-import.ts";
import type { Rule } from "./rule.ts";

const DETERMINISTIC = /^@dimforge\/rapier[23]d-deterministic/;
const PIXI =
  /^(npm:|https?:\/\/.*\/)?(@pixi\/|pixi(\.js)?($|[-/@])|ticktape\/(pixi|overlay)($|\/))|node_modules\/@?pixi/;
const HOST = /^ticktape\/(browser|vite)($|\/)/;
const DRAW_OUTSIDE = "let the quarantined code import the simulation and read its world; for a type, use import type";

/** Simulation code loads no renderer, no runtime's built-ins and nothing from a quarantined zone. */
export const importRule: Rule = {
  name: "import",
  summary: "Simulation code does not import Pixi, Node or Bun built-ins, or a quarantined zone",
  description: "Simulation code that loads quarantined code or the runtime's modules takes in their hidden inputs.",
  remedy: "Let the renderer read the world, and send what comes from outside as actions or `config`.",
  *check(file, surroundings) {
    for (const { specifier, node, loader, isCode } of importsOf(file)) {
      if (!isCode) continue;
      const name = JSON.stringify(specifier);
      if (PIXI.test(specifier)) {
        yield { node, message: `${name} brings rendering into the simulation`, instead: DRAW_OUTSIDE };
      } else if (HOST.test(specifier)) {
        yield {
          node,
          message: `${name} belongs to the page or its build, which a replay does not have`,
          instead: DRAW_OUTSIDE,
        };
      } else if (surroundings.isQuarantined(specifier, loader)) {
        yield {
          node,
          message: `${name} is in a quarantined zone, which may read the clock and the page`,
          instead: DRAW_OUTSIDE,
        };
      } else if (isBuiltIn(specifier)) {
        yield {
          node,
          message: `${name} is built into Node or Bun, so it ties the simulation to one runtime and machine`,
          instead: "do this work outside the simulation, and pass the result as config or an action",
        };
      }
    }
  },
};

/** What simulation code loads is simulation code, so an import that cannot be followed leaves some of it unchecked. */
export const unresolvedImport: Rule = {
  name: "unresolved-import",
  summary: "An import that is computed, or that leads to no file, cannot be checked",
  description: "An import that leads nowhere, or whose name is computed, runs code that was not checked.",
  remedy: "Import a fixed name, and install or generate what it names.",
  *check(file, surroundings) {
    const computed = computedImportsOf(file);
    for (const node of computed) {
      yield {
        node,
        message: "The name of this module is computed, so what it loads was not checked",
        instead: "import each module by its name, and choose among them",
      };
    }
    for (const { specifier, node, loader } of importsOf(file)) {
      if (computed.includes(node) || surroundings.isFound(specifier, loader)) continue;
      yield {
        node,
        message: `${JSON.stringify(specifier)} leads to no file, so what it loads was not checked`,
        instead: "correct the name, install or build the package, or put the alias in tsconfig's paths",
      };
    }
  },
};

/** Installed packages are not read, so someone has to vouch for each one that the checker does not know. */
export const unknownPackage: Rule = {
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

function isKnown(name: string): boolean {
  return PIXI.test(name) || DETERMINISTIC.test(name) || IMPURE_PACKAGES.some((known) => known.name.test(name));
}

/** A library that loads before `ticktape/portable` may keep the functions that it replaces. */
export const portableOrder: Rule = {
  name: "portable-order",
  summary: "ticktape/portable is imported before any library",
  description: "A library that loads before `ticktape/portable` can keep the engine's own functions.",
  remedy: "Import `ticktape/portable` first.",
  *check(file, surroundings) {
    for (const { specifier, node } of importsOf(file)) {
      if (!surroundings.isBeforePortable(specifier)) continue;
      yield {
        node,
        message: `${JSON.stringify(specifier)} loads before "ticktape/portable", so it may keep the host's \`Math\` and clock`,
        instead: `make import "ticktape/portable" the first import of the game's module`,
      };
    }
  },
};

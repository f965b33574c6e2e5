/** Opens the project's other files for the rules that follow an import. Each check has its own zones, and parses a file once. */

import { readFileSync, statSync } from "node:fs";
import { cached, unlessThrows } from "../../src/values/internal.ts";
import { isOwnSource, resolveImport } from "./analysis/resolve-import.ts";
import { type Neighbours, SourceFile } from "./source/source-file.ts";
import type { Zones } from "./zones.ts";

export const MAX_SOURCE_BYTES: number = 16 * 1024 * 1024;

type Files = Map<string, SourceFile | undefined>;

const openedByZones = new WeakMap<Zones, Files>();

export function neighboursOf(importer: string, zones: Zones, shared: Neighbours["shared"] = new Map()): Neighbours {
  const bySpecifier: Files = new Map();
  function open(specifier: string): SourceFile | undefined {
    return cached(bySpecifier, specifier, () => {
      const path = /^ticktape($|\/)/.test(specifier) ? undefined : resolveImport(importer, specifier, "import");
      return isOwnSource(path) && !zones.isIgnored(path) ? fileAt(path, zones) : undefined;
    });
  }
  return { open, shared };
}

/** A file that cannot be read or parsed is reported when its own turn comes. */
function fileAt(path: string, zones: Zones): SourceFile | undefined {
  const opened = cached(openedByZones, zones, () => new Map());
  return cached(opened, path, () => {
    const text = unlessThrows(() => readSource(path));
    return text === undefined ? text : unlessThrows(() => new SourceFile(path, text, neighboursOf(path, zones)));
  });
}

/** Nothing, if it is over the limit. */
export function readSource(path: string): string | undefined {
  return statSync(path).size > MAX_SOURCE_BYTES ? undefined : readFileSync(path, "utf8");
}

/** Opens the project's other files for the rules that follow an import. Each check has its own zones, and parses a file once. */
import { readFileSync, statSync } from "node:fs";
import { attempt } from "../../src/values/internal.ts";
import { isOwnSource, resolveImport } from "./analysis/resolve-import.ts";
import { type Neighbours, SourceFile } from "./source/source-file.ts";
import type { Zones } from "./zones.ts";

export const MAX_SOURCE_BYTES: number = 16 * 1024 * 1024;

type Files = Map<string, SourceFile | undefined>;

const openedByZones = new WeakMap<Zones, Files>();

export function neighboursOf(importer: string, zones: Zones, shared: Neighbours["shared"] = new Map()): Neighbours {
  const bySpecifier: Files = new Map();
  function open(specifier: string): SourceFile | undefined {
    if (!bySpecifier.has(specifier)) {
      const path = /^ticktape($|\/)/.test(specifier) ? undefined : resolveImport(importer, specifier, "import");
      bySpecifier.set(specifier, isOwnSource(path) ? fileAt(path, zones) : undefined);
    }
    return bySpecifier.get(specifier);
  }
  return { open, shared };
}

function fileAt(path: string, zones: Zones): SourceFile | undefined {
  const opened: Files = openedByZones.get(zones) ?? new Map();
  openedByZones.set(zones, opened);
  if (!opened.has(path)) {
    // A file that cannot be read or parsed is reported when its own turn comes.
    const file = attempt(() =>
      zones.isIgnored(path) || statSync(path).size > MAX_SOURCE_BYTES
        ? undefined
        : new SourceFile(path, readFileSync(path, "utf8"), neighboursOf(path, zones)),
    );
    opened.set(path, file.ok ? file.value : undefined);
  }
  return opened.get(path);
}

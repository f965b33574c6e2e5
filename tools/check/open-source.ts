/** Opens the project's other files for the rules that follow an import. A file is parsed again only if it has changed. */
import { readFileSync, statSync } from "node:fs";
import { attempt } from "../../src/core/internal.ts";
import { isOwnSource, resolveImport } from "./analysis/resolve-import.ts";
import { type Neighbours, SourceFile } from "./source/source-file.ts";
import type { Zones } from "./zones.ts";

export const MAX_SOURCE_BYTES: number = 16 * 1024 * 1024;

const openedByZones = new WeakMap<Zones, Map<string, { stamp: string; file?: SourceFile }>>();

export function neighboursOf(path: string, zones: Zones, shared: Neighbours["shared"] = new Map()): Neighbours {
  return { open: openerFor(path, zones), shared };
}

function openerFor(importer: string, zones: Zones): Neighbours["open"] {
  const opened = openedByZones.get(zones) ?? new Map();
  openedByZones.set(zones, opened);
  return (specifier) => {
    const path = /^ticktape($|\/)/.test(specifier) ? undefined : resolveImport(importer, specifier, "import");
    if (!isOwnSource(path) || zones.isIgnored(path)) return undefined;
    // A file that cannot be read or parsed is reported when its own turn comes.
    const stats = attempt(() => statSync(path));
    if (!stats.ok || stats.value.size > MAX_SOURCE_BYTES) return undefined;
    const stamp = `${stats.value.mtimeMs} ${stats.value.size}`;
    if (opened.get(path)?.stamp !== stamp) {
      const file = attempt(() => new SourceFile(path, readFileSync(path, "utf8"), neighboursOf(path, zones)));
      opened.set(path, { stamp, file: file.ok ? file.value : undefined });
    }
    return opened.get(path)?.file;
  };
}

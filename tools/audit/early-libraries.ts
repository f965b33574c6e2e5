/**
 * The libraries that a game imports before `ticktape/portable`. They are read from the source: a game's process has
 * ticktape's modules ready before any other runs, which hides an order that a page or a test would have.
 */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "../../src/core/internal.ts";
import { type Load, portableFiles } from "../host/project/portable-files.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { EarlyLibrary } from "./finding.ts";
import { loaderOf, SOURCE } from "./rewrite-sources.ts";
import { packageOf } from "./waivers.ts";

export function earlyLibraries(module: string): EarlyLibrary[] {
  return [...portableFiles([module], loadsOf)].flatMap(([path, file]) =>
    file.earlyLibraries.map(
      (name): EarlyLibrary => ({ kind: "before-portable", tick: 0, name, file: shownPath(path) }),
    ),
  );
}

export function loadsOf(path: string): Load[] {
  const loader = loaderOf(path);
  const { imports } = new Bun.Transpiler({ loader, trimUnusedImports: loader !== "jsx" }).scan(readFileSync(path));
  return imports
    .filter(({ kind }) => kind === "import-statement")
    .map(({ path: specifier }): Load => {
      const target = attempt(() =>
        /^ticktape($|\/)/.test(specifier) ? "" : Bun.resolveSync(specifier, dirname(path)),
      );
      if (!target.ok || !SOURCE.test(target.value)) return { specifier, isLibrary: false };
      return packageOf(target.value)
        ? { specifier, isLibrary: true }
        : { specifier, source: target.value, isLibrary: false };
    });
}

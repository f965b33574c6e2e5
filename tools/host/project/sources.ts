/** What Bun makes of a source file, found without running it: its syntax, its package, and what it imports. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "../../../src/values/internal.ts";
import type { Load } from "./portable-files.ts";

export const SOURCE = /\.[cm]?[jt]sx?$/;

export function loaderOf(path: string): "ts" | "tsx" | "jsx" {
  return /\.[cm]?ts$/.test(path) ? "ts" : path.endsWith(".tsx") ? "tsx" : "jsx";
}

/** The installed package that a file or a stack's frame is in. */
export function packageOf(place = ""): string | undefined {
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(place.replaceAll("\\", "/"))?.[1];
}

export function isCommonJs(path: string): boolean {
  const text = readFileSync(path, "utf8");
  return /\bexports\b/.test(text) && new Bun.Transpiler({ loader: loaderOf(path) }).scan(text).exports.length === 0;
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

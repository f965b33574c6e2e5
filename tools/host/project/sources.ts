/** What Bun makes of a source file, found without running it: its syntax, its package, and what it imports. */
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "../../../src/values/internal.ts";
import { gameFrames } from "../terminal/stack.ts";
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
  return imports.filter(({ kind }) => kind === "import-statement").map((imported) => loadOf(imported.path, path));
}

export function loadOf(specifier: string, importer: string): Load {
  const target = attempt(() =>
    /^ticktape($|\/)/.test(specifier) ? "" : Bun.resolveSync(specifier, dirname(importer)),
  );
  if (!target.ok || !SOURCE.test(target.value)) return { specifier, isLibrary: false };
  return packageOf(target.value)
    ? { specifier, isLibrary: true }
    : { specifier, source: target.value, isLibrary: false };
}

/** Whatever this process imports or requires from now on, except ticktape itself, runs the text that `textFor` gives, if any. */
export function replaceSources(textFor: (path: string) => string | undefined): void {
  function load({ path }: { readonly path: string }): Bun.OnLoadResult {
    const isTicktape = gameFrames([{ text: path }]).length === 0;
    const contents = isTicktape ? undefined : textFor(path);
    return contents === undefined ? undefined : { contents, loader: loaderOf(path) };
  }
  Bun.plugin({ name: "replaced sources", setup: (build) => void build.onLoad({ filter: SOURCE }, load) });
}

/**
 * Finds the file that Bun loads for an import. Bun's own resolver cannot serve: the ESLint plugin runs on Node, and
 * Bun downloads a package that it does not find.
 */

import { realpathSync } from "node:fs";
import { builtinModules } from "node:module";
import { dirname } from "node:path";
import * as find from "empathic/find";
import { type NapiResolveOptions, ResolverFactory } from "oxc-resolver";
import { cached } from "../../../src/values/internal.ts";
import { packageOf } from "../../host/project/sources.ts";

export const SOURCE_EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

export type Loader = "import" | "require";

const EXTENSIONS: Record<Loader, string[]> = {
  import: [".tsx", ".jsx", ".mts", ".ts", ".mjs", ".js", ".cts", ".cjs", ".json"],
  require: [".tsx", ".ts", ".jsx", ".cts", ".cjs", ".js", ".mjs", ".mts", ".json"],
};
/** Inside node_modules, Bun prefers what a package has built to its source. */
const INSTALLED_EXTENSIONS: Record<Loader, string[]> = {
  import: [".mjs", ".jsx", ".mts", ".js", ".cjs", ".tsx", ".ts", ".cts", ".json"],
  require: [".jsx", ".cjs", ".js", ".mjs", ".mts", ".tsx", ".ts", ".cts", ".json"],
};
const EXTENSION_ALIAS = {
  ".js": [".js", ".ts", ".tsx", ".mts"],
  ".jsx": [".jsx", ".ts", ".tsx", ".mts"],
  ".mjs": [".mjs", ".mts"],
  ".cjs": [".cjs", ".cts"],
};
/** Bun takes `module` only from a package that has neither a `main` nor an index file. */
const MAIN_FIELDS = [["main"], ["module", "jsnext:main"]];
// Bun lists two npm packages that it replaces. Without them, ESLint under Node gives the same findings.
const BUILT_INS = new Set(builtinModules.filter((name) => name !== "ws" && name !== "undici"));

/** Its clones share its cache. */
const base = new ResolverFactory();
const resolversByFolder = new Map<string, ResolverFactory[]>();

/** The real path of the file, or undefined if there is none. */
export function resolveImport(importer: string, specifier: string, loader: Loader): string | undefined {
  const path = resolveWith(EXTENSIONS[loader], importer, specifier, loader);
  // Bun chooses before it follows a link, so a workspace package counts as installed here.
  const chosen =
    path && packageOf(path) ? resolveWith(INSTALLED_EXTENSIONS[loader], importer, specifier, loader) : path;
  return chosen && realpathSync(chosen);
}

function resolveWith(extensions: string[], importer: string, specifier: string, loader: Loader): string | undefined {
  const key = `${loader} ${extensions} ${dirname(importer)}`;
  const resolvers = cached(resolversByFolder, key, () => resolversFor(dirname(importer), loader, extensions));
  const withoutQuery = specifier.replace(/\?.*/, "");
  for (const resolver of resolvers) {
    const { path } = resolver.resolveFileSync(importer, withoutQuery);
    if (path) return path;
  }
  return undefined;
}

function resolversFor(folder: string, loader: Loader, extensions: string[]): ResolverFactory[] {
  const configFile = find.any(["tsconfig.json", "jsconfig.json"], { cwd: folder });
  // Bun obeys the nearest one even for a file that it does not include. "auto" adds those that it refers to.
  // The last try is with none: one that extends a package which is not installed fails every lookup.
  const tsconfigs: NapiResolveOptions["tsconfig"][] = configFile ? [{ configFile }, "auto", undefined] : [undefined];
  return tsconfigs.flatMap((tsconfig) =>
    MAIN_FIELDS.map((mainFields) =>
      base.cloneWithOptions({
        tsconfig,
        mainFields,
        extensions,
        symlinks: false,
        extensionAlias: EXTENSION_ALIAS,
        conditionNames: ["bun", "node", "node-addons", "module-sync", loader],
      }),
    ),
  );
}

export function isBuiltIn(specifier: string): boolean {
  return /^(node:|bun(:|$))/.test(specifier) || BUILT_INS.has(specifier);
}

export function isSource(path: string): boolean {
  return SOURCE_EXTENSIONS.some((extension) => path.endsWith(extension)) && !/\.d\.[cm]?ts$/.test(path);
}

/** A workspace package counts as the project's own: its link in node_modules leads out again. */
export function isOwnSource(path: string | undefined): path is string {
  return path !== undefined && isSource(path) && packageOf(path) === undefined;
}

/** For a process that outlives edits to the files, as an editor's does. */
export function forgetResolutions(): void {
  base.clearCache();
  resolversByFolder.clear();
}

/** Follows an import as a bundler would, with tsconfig paths, and answers only with the project's own source. */
import { ResolverFactory } from "oxc-resolver";

export const SOURCE_EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

const options = {
  extensions: SOURCE_EXTENSIONS,
  extensionAlias: {
    ".js": [".ts", ".tsx", ".js"],
    ".jsx": [".tsx", ".jsx"],
    ".mjs": [".mts", ".mjs"],
    ".cjs": [".cts", ".cjs"],
  },
  conditionNames: ["bun", "import", "require", "default"],
};
const withPaths = new ResolverFactory({ ...options, tsconfig: "auto" });
// A tsconfig that extends a package which is not installed fails every lookup, even of `./next-door`.
const plain = withPaths.cloneWithOptions(options);

/** A workspace package counts as the project's own: its link in node_modules leads out again. */
export function resolveImport(importer: string, specifier: string): string | undefined {
  if (/^ticktape($|\/)/.test(specifier)) return undefined;
  const { path } =
    [withPaths, plain].map((resolver) => resolver.resolveFileSync(importer, specifier)).find((result) => result.path) ??
    {};
  return path && isSource(path) && !/[\\/]node_modules[\\/]/.test(path) ? path : undefined;
}

export function isSource(path: string): boolean {
  return SOURCE_EXTENSIONS.some((extension) => path.endsWith(extension)) && !/\.d\.[cm]?ts$/.test(path);
}

/** For a process that outlives edits to the files, as an editor's does. */
export function forgetResolutions(): void {
  withPaths.clearCache();
}

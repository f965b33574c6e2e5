/**
 * What Bun does for a page with no bundler of its own. The project's modules stay one to a file, so they run in their own
 * order and `observe` shares them. Only packages are bundled. Maps name their sources by absolute paths.
 */
import { basename, dirname, join, resolve } from "node:path";
import { causeOf } from "../pages/build.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";

export const PACKAGES = "/@packages/";

/** A module that is never on disk. It takes from a package what one import asks for, which CommonJS cannot list. */
export interface PackageEntry {
  readonly file: string;
  readonly code: string;
}

async function build(config: Bun.BuildConfig, what: string): Promise<Bun.BuildArtifact[]> {
  const define = { "process.env.NODE_ENV": '"development"' };
  try {
    return (await Bun.build({ ...config, define, sourcemap: "external", ignoreDCEAnnotations: true })).outputs;
  } catch (error) {
    const causes = (error instanceof AggregateError ? error.errors : [error]).map(causeOf);
    throw new UsageError(`${what} cannot be built: ${causes.join("; ")}`, { cause: error });
  }
}

export async function transpile(file: string): Promise<string> {
  const [code, map] = await build({ entrypoints: [file], external: ["*"] }, shownPath(file));
  const inline = Buffer.from(JSON.stringify({ ...(await map.json()), sources: [file] })).toString("base64");
  return `${await code.text()}\n//# sourceMappingURL=data:application/json;base64,${inline}`;
}

/** `statement` is an import or an export from a package. Returns its entry, and what takes its place. */
export function packageEntry(statement: string, importer: string): { entry: PackageEntry; statement: string } {
  const clause = /^import\b([^"']*)\bfrom\s*["']/.exec(statement.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, ""))?.[1];
  const names = `{ ${(clause?.match(/[\p{ID_Continue}$]+(?=\s*([,}]|$))/gu) ?? []).join(", ")} }`;
  const isImport = statement.startsWith("import");
  const code = isImport ? `${statement};\nexport ${names};` : statement;
  const name = `${Bun.hash(dirname(importer) + code).toString(36)}.js`;
  const entry = { file: join(dirname(importer), name), code };
  const from = `from "${PACKAGES}${name}"`;
  if (isImport) return { entry, statement: `import ${names} ${from}` };
  const ofDefault = /\bdefault\s*[,}]/.test(statement) ? `; export { default } ${from}` : "";
  return { entry, statement: `export * ${from}${ofDefault}` };
}

/** Texts by the paths of their URLs. The entries share one copy of each package. */
export async function bundlePackages(entries: readonly PackageEntry[]): Promise<[path: string, text: string][]> {
  if (entries.length === 0) return [];
  const files = Object.fromEntries(entries.map(({ file, code }) => [file, code]));
  const naming = { entry: "[name].[ext]", chunk: "chunk-[hash].[ext]" };
  const outputs = await build({ entrypoints: Object.keys(files), files, splitting: true, naming }, "a package");
  return Promise.all(
    outputs.map(async (output): Promise<[string, string]> => {
      const name = basename(output.path);
      if (output.kind !== "sourcemap")
        return [PACKAGES + name, `${await output.text()}\n//# sourceMappingURL=${name}.map`];
      const map: { sources: string[] } = await output.json();
      return [PACKAGES + name, JSON.stringify({ ...map, sources: map.sources.map((source) => resolve(source)) })];
    }),
  );
}

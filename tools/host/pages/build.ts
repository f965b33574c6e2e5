/** Bundles generated code that imports a game, for a browser: with one ticktape, its names kept and nothing folded. */
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { attempt, messageOf } from "../../../src/values/internal.ts";
import { FILE_IMPORTS, FILE_QUERY } from "../runner/file-imports.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";

/** It is never on disk. */
export const GENERATED_ENTRY = fileURLToPath(new URL("generated-entry.js", import.meta.url));

/** The project may have another copy than the one that is running, and the tools work only with their own classes. */
const ONE_TICKTAPE: Bun.BunPlugin = {
  name: "one ticktape",
  setup(builder) {
    builder.onResolve({ filter: /^ticktape(\/|$)/ }, ({ path }) => ({ path: Bun.resolveSync(path, import.meta.dir) }));
  },
};

/** Bun's runtime finds a file that has a query, and its bundler does not. */
const FIND_WITH_QUERY: Bun.BunPlugin = {
  name: "files with a query",
  setup(builder) {
    builder.onResolve({ filter: FILE_QUERY }, ({ path, importer }) => {
      const found = attempt(() => Bun.resolveSync(path, dirname(importer)));
      return found.ok ? { path: found.value } : undefined;
    });
  },
};

/** A failure is a UsageError that names `module`, and each cause with its file and line. */
export async function buildForBrowser(
  module: string,
  source: string,
  { plugins = [], ...config }: Partial<Bun.BuildConfig> = {},
): Promise<Bun.BuildOutput> {
  try {
    return await Bun.build({
      ...config,
      entrypoints: [GENERATED_ENTRY],
      files: { [GENERATED_ENTRY]: source },
      target: "browser",
      format: "esm",
      minify: { keepNames: true },
      plugins: [
        FIND_WITH_QUERY,
        FILE_IMPORTS,
        ...(config.external?.includes("ticktape") ? [] : [ONE_TICKTAPE]),
        ...plugins,
      ],
    });
  } catch (error) {
    const causes = (error instanceof AggregateError ? error.errors : [error]).map(causeOf);
    throw new UsageError(`${shownPath(module)} cannot be bundled for a browser: ${causes.join("; ")}`, {
      cause: error,
    });
  }
}

export function causeOf(error: unknown): string {
  const { message = messageOf(error), position } = error as Partial<BuildMessage>;
  const isInUsersFile = position && position.line > 0 && position.file !== GENERATED_ENTRY;
  return isInUsersFile ? `${message} (${shownPath(position.file)}:${position.line})` : message;
}

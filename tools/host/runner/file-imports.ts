/**
 * What `?raw` and `?url` imports give. The value depends on the file's bytes and extension alone, so it is the same on
 * every machine, in every command and under Vite. Node loads this too.
 */
import { readFileSync } from "node:fs";
import { lookup } from "mrmime";

/** Matches the query at the end of such an import. */
export const FILE_QUERY = /\?(raw|url)(?:&.*)?$/;

export function withoutQuery(path: string): string {
  return path.replace(FILE_QUERY, "");
}

/** The code of the module that stands for an absolute path with such a query. */
export function fileAsModule(path: string): string {
  const file = withoutQuery(path);
  const bytes = readFileSync(file);
  // No other kind of address is the same wherever a page is served, and still loads there.
  const value =
    FILE_QUERY.exec(path)?.[1] === "url"
      ? `data:${lookup(file) ?? "application/octet-stream"};base64,${bytes.toString("base64")}`
      : new TextDecoder().decode(bytes);
  return `export default ${JSON.stringify(value)};`;
}

/** For Bun's runtime and for its bundler. */
export const FILE_IMPORTS: Bun.BunPlugin = {
  name: "?raw and ?url",
  setup(builder) {
    builder.onLoad({ filter: FILE_QUERY }, ({ path }) => ({ contents: fileAsModule(path), loader: "js" }));
  },
};

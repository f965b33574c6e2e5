/** Loads a module that the user named, on the command line or in the config. */
import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { messageWithPlace } from "../terminal/stack.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";

export async function importDefault(file: string, what: string): Promise<unknown> {
  if (!existsSync(file)) throw new UsageError(`cannot find ${what}, ${shownPath(file)}`);
  let module: { default?: unknown };
  try {
    module = await import(pathToFileURL(file).href);
  } catch (error) {
    throw new UsageError(`${what}, ${shownPath(file)}, does not load: ${reasonOf(error)}`, { cause: error });
  }
  if (module.default === undefined) throw new UsageError(`${what}, ${shownPath(file)}, has no default export`);
  return module.default;
}

/** Bun reports syntax errors as a bundle, each with its position. */
function reasonOf(error: unknown): string {
  const first = error instanceof AggregateError ? error.errors[0] : error;
  const position = first?.position;
  return position?.line ? `${first.message} (${shownPath(position.file)}:${position.line})` : messageWithPlace(first);
}

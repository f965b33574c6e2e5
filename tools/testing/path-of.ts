/** A test names a file by a path from the working folder, or by a URL, which can be relative to the test itself. */
import { fileURLToPath } from "node:url";
import { expectText, refuse } from "../../src/values/internal.ts";

export function pathOf(path: string | URL, place: string): string {
  if (!(path instanceof URL)) return expectText(path, place);
  if (path.protocol === "file:") return fileURLToPath(path.href);
  // In a test with a DOM, Vitest rewrites `new URL(path, import.meta.url)`, and where its root lies is lost.
  return refuse(
    place,
    "a path or a file: URL (under Vitest with a DOM, use join(import.meta.dirname, path))",
    path.href,
  );
}

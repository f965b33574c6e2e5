/** A test names a file by a path from the working folder, or by a URL, which can be relative to the test itself. */
import { fileURLToPath } from "node:url";
import { expectText } from "../../src/core/internal.ts";

export function pathOf(path: string | URL, place: string): string {
  return path instanceof URL ? fileURLToPath(path) : expectText(path, place);
}

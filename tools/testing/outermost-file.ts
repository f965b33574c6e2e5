/** Tells from a stack which of the user's files set a call going, in Bun, in Node and under a runner's own loader. */
import { isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { framesOf, placesOf } from "../host/terminal/stack.ts";

/** `error` was made in the function of ours that was called. A package counts only if no other file is on the stack. */
export function outermostFile(error: Error | undefined): string | undefined {
  const files = placesOf(framesOf(error?.stack).slice(1))
    .map((place) => place.replace(/:\d+:\d+$/, ""))
    .map((file) => (file.startsWith("file:") ? fileURLToPath(file) : file))
    .filter((file) => isAbsolute(file) || file.startsWith("node:"));
  const start = files.findIndex((file) => !isForeign(file));
  // Below a loader may lie the file that imported this one.
  const loader = files.findIndex((file, index) => index > start && isForeign(file));
  const outermost = start < 0 ? files.find(isAbsolute) : files.at(loader < 0 ? -1 : loader - 1);
  return outermost && resolve(outermost);
}

function isForeign(file: string): boolean {
  return file.startsWith("node:") || file.split(/[\\/]/).includes("node_modules");
}

/** Whether a path is a folder or lies under it. */
import { lstatSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";

/** By their names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** By their names, and wherever their links lead. The folder must exist, and the path need not. */
export function staysInside(folder: string, path: string): boolean {
  if (!isInside(folder, path)) return false;
  let existing = resolve(path);
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  return isInside(realpathSync.native(folder), realpathSync.native(existing));
}

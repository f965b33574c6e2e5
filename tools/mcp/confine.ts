/** Keeps a client's paths inside the project, wherever their links lead. */
import { lstatSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { show } from "../../src/core/expect.ts";
import { isInside } from "../is-inside.ts";
import { UsageError } from "../usage-error.ts";

/** Returns the absolute path, which need not exist yet. */
export function confine(root: string, path: string): string {
  const absolute = resolve(root, path);
  let existing = absolute;
  if (isInside(root, absolute)) {
    while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
    if (isInside(realpathSync(root), realpathSync(existing))) return absolute;
  }
  throw new UsageError(`${show(path)} is outside the project, or a link that leads out of it`);
}

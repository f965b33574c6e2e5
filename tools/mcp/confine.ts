/** Keeps a client's paths inside the project, wherever their links lead. */
import { resolve } from "node:path";
import { show } from "../../src/core/expect.ts";
import { staysInside } from "../is-inside.ts";
import { UsageError } from "../usage-error.ts";

/** Returns the absolute path, which need not exist yet. */
export function confine(root: string, path: string): string {
  const absolute = resolve(root, path);
  if (staysInside(root, absolute)) return absolute;
  throw new UsageError(`${show(path)} is outside the project, or a link that leads out of it`);
}

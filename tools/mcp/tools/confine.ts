/** Keeps a client's paths inside the project, wherever their links lead. */
import { resolve } from "node:path";
import { show } from "../../../src/values/internal.ts";
import { staysInside } from "../../host/terminal/is-inside.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";

/** Returns the absolute path, which need not exist yet. */
export function confine(root: string, path: string): string {
  const absolute = resolve(root, path);
  if (staysInside(root, absolute)) return absolute;
  throw new UsageError(`${show(path)} is outside the project, or a link that leads out of it`);
}

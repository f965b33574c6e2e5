/** The script that a game's process runs. In the installed package, tools/bundle.ts puts a prebuilt one in its place. */
import { fileURLToPath } from "node:url";

export function childScript(): string {
  return fileURLToPath(new URL("../../tasks/child.ts", import.meta.url));
}

/** The script and styles that every dev page loads. They hold no game code, so no mistake in a game can break them. */
import { fileURLToPath } from "node:url";

export const SHELL_SCRIPT = "/ticktape/shell.js";
export const SHELL_STYLES = "/ticktape/shell.css";

export function pageSource(name: string): string {
  return fileURLToPath(new URL(`page/${name}`, import.meta.url));
}

/** By the path that each is served at. */
export async function bundleShell(): Promise<Map<string, Blob>> {
  const { outputs } = await Bun.build({ entrypoints: [pageSource("boot.ts")], target: "browser" });
  return new Map<string, Blob>([
    [SHELL_SCRIPT, outputs[0]],
    [SHELL_STYLES, Bun.file(pageSource("dev.css"))],
  ]);
}

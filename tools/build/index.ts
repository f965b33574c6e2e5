/** For a script that Bun runs: names the build of a project's games, as the Vite plugin does. */
import { UsageError } from "../host/terminal/usage-error.ts";
import { readRules } from "./rules.ts";

/**
 * A text that changes with the code of the config's games, and with nothing else on the page.
 * `from` is where to start looking for the config. Default: the working folder.
 */
export async function buildOfGames(from?: string): Promise<string> {
  const { build, modules } = await readRules(from);
  if (modules.length === 0) throw new UsageError("the config lists only pages, and only a game's module has a build");
  return build;
}

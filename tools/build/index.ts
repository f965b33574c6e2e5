/** For a script that Bun runs: names the build of a project's games, as the Vite plugin does. */
import { readRules } from "./rules.ts";

/**
 * A text that changes with the code of the config's games, and with nothing else on the page.
 * `from` is where to start looking for the config. Default: the working folder.
 */
export async function buildOfGames(from?: string): Promise<string> {
  return (await readRules(from)).build;
}

/** Asks a game, in a process of its own, whether a replay's inputs fit it. That runs its migrations. */

import type { ReplayInputs } from "../../../src/replay/index.ts";
import { checkInputs } from "../../../src/replay/internal.ts";
import { aboutFile } from "../files/read.ts";
import { DEFAULT_TIMEOUT_SECONDS, inFreshProcess, loaded } from "../processes/game-process.ts";
import { defineTask } from "../processes/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import type { Games, ListedGame } from "./games.ts";
import { loadGame } from "./load-game.ts";

const fitTask = defineTask(import.meta.url, async ({ module, inputs }: { module: string; inputs: ReplayInputs }) => {
  const checked = checkInputs(await loadGame(module), inputs);
  return checked.ok ? undefined : checked.error.message;
});

export default fitTask;

/** Fails, and names the file, unless one of the games can play these inputs. */
export async function gameThatFits(file: string, inputs: ReplayInputs, games: Games): Promise<ListedGame> {
  const game = aboutFile(file, () => games.withId(inputs.game.id));
  const options = { timeoutSeconds: DEFAULT_TIMEOUT_SECONDS, quiet: true };
  const misfit = loaded(await inFreshProcess(fitTask, { module: game.module, inputs }, options));
  if (misfit !== undefined) throw new UsageError(`${shownPath(file)}: ${misfit}`);
  return game;
}

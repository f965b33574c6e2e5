/** Asks a game, in a process of its own, whether a replay's inputs fit it. That runs its migrations. */

import type { ReplayInputs } from "../../../src/replay/index.ts";
import { checkInputs } from "../../../src/replay/internal.ts";
import { aboutFile } from "../files/read.ts";
import { loaded, Runner } from "../runner/runner.ts";
import { defineTask, type Subject } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import type { Games, ListedGame } from "./games.ts";

export const fitTask = defineTask(import.meta.url, async (inputs: ReplayInputs, { load }) => {
  const checked = checkInputs(await load(), inputs);
  return checked.ok ? undefined : checked.error.message;
});

/** Fails, and names the file, unless one of the games can play these inputs. */
export async function gameThatFits(file: string, inputs: ReplayInputs, games: Games): Promise<ListedGame> {
  const game = aboutFile(file, () => games.withId(inputs.game.id));
  await expectFit(file, inputs, game);
  return game;
}

export async function expectFit(file: string, inputs: ReplayInputs, game: Subject): Promise<void> {
  const misfit = loaded(await new Runner({ quiet: true }).call(fitTask, game, inputs));
  if (misfit !== undefined) throw new UsageError(`${shownPath(file)}: ${misfit}`);
}

/** Asks a game, in a process of its own, whether a replay's inputs fit it. That runs its migrations. */

import type { ReplayInputs } from "../../../src/replay/index.ts";
import { checkInputs } from "../../../src/replay/internal.ts";
import { loaded, Runner } from "../runner/runner.ts";
import { defineTask, type Subject } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";

export const fitTask = defineTask(import.meta.url, async (inputs: ReplayInputs, { load }) => {
  const checked = checkInputs(await load(), inputs);
  return checked.ok ? undefined : checked.error.message;
});

/** Fails, and names the file, unless the game can play these inputs. */
export async function expectFit(file: string, inputs: ReplayInputs, game: Subject): Promise<void> {
  const misfit = loaded(await new Runner({ quiet: true }).call(fitTask, game, inputs));
  if (misfit !== undefined) throw new UsageError(`${shownPath(file)}: ${misfit}`);
}

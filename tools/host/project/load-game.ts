/** Imports a game. Only a game's process does: the import runs the user's code. */

import type { Game } from "../../../src/core/index.ts";
import { isGame } from "../../../src/core/internal.ts";
import { attempt, show } from "../../../src/values/internal.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { importDefault } from "./import-default.ts";
import { portableFiles } from "./portable-files.ts";
import { isCommonJs, loadsOf } from "./sources.ts";

export async function loadGame(module: string): Promise<Game> {
  // Bun would run a CommonJS library before it, whatever the order of the imports.
  if (isPortableFirst(module)) await import("../../../src/pixi/host/portable.ts");
  const game = await importDefault(module, "the game");
  if (isGame(game)) return game;
  throw new UsageError(
    `the default export of ${shownPath(module)} must be what defineGame() returns, got ${show(game)}`,
  );
}

/** Whether one of the game's files imports `ticktape/portable`, with no library and no CommonJS file before it. */
function isPortableFirst(module: string): boolean {
  // If a file cannot be read, importing it gives the reason.
  const found = attempt(() => [...portableFiles([module], loadsOf)]);
  if (!found.ok || found.value.length === 0) return false;
  return found.value.every(([path, file]) => file.earlyLibraries.length === 0 && !(file.isEarly && isCommonJs(path)));
}

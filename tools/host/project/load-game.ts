/** Imports a game. Only a game's process does: the import runs the user's code. */

import { readFileSync } from "node:fs";
import type { Game } from "../../../src/core/index.ts";
import { attempt, isGame, show } from "../../../src/core/internal.ts";
import { defineTask } from "../processes/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { importDefault } from "./import-default.ts";

export async function loadGame(module: string): Promise<Game> {
  // Bun would run a CommonJS library before it, whatever the order of the imports.
  if (firstImportOf(module) === "ticktape/portable") await import("../../../src/pixi/host/portable.ts");
  const game = await importDefault(module, "the game");
  if (isGame(game)) return game;
  throw new UsageError(
    `the default export of ${shownPath(module)} must be what defineGame() returns, got ${show(game)}`,
  );
}

/** A module that cannot be read has none, and importing it gives the reason. */
function firstImportOf(module: string): string | undefined {
  const transpiler = new Bun.Transpiler({ loader: module.endsWith("x") ? "tsx" : "ts" });
  const imports = attempt(() => transpiler.scanImports(readFileSync(module, "utf8")));
  return imports.ok ? imports.value[0]?.path : undefined;
}

export interface GameSummary {
  readonly id: string;
  readonly levels: readonly string[];
  readonly hasBot: boolean;
}

/** In a game's process: what a command needs to know of a game that it does not import. */
export default defineTask(import.meta.url, async (module: string): Promise<GameSummary> => {
  const { id, levels, bot } = await loadGame(module);
  return { id, levels: [...levels.keys()], hasBot: bot !== null };
});

/** The games of a project, loaded. One that does not load stands in the way only of the files that need it. */
import { type Game, isGame } from "../../src/core/declare/game.ts";
import { show } from "../../src/core/expect.ts";
import { messageOf } from "../../src/core/failure.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { importDefault } from "./import-default.ts";
import { CONFIG_FILE, type GameEntry, type Project } from "./project.ts";

export interface LoadedGame extends GameEntry {
  readonly game: Game;
}

export interface Games {
  /** Fails if any did not load. */
  every(): readonly LoadedGame[];
  /** The game that a replay or a save names. */
  withId(id: string): LoadedGame;
  /** The game to use when the user named none. */
  only(): LoadedGame;
}

/** With `wantedId`, the games listed after that one are not loaded, and only `withId` is of use. */
export async function loadGames({ games: entries }: Project, wantedId?: string): Promise<Games> {
  if (entries.length === 0) throw new UsageError(`no game: pass --game <module>, or list games in ${CONFIG_FILE}`);
  const all: LoadedGame[] = [];
  const failures: string[] = [];
  for (const entry of entries) {
    try {
      all.push({ ...entry, game: await loadGame(entry.module) });
    } catch (error) {
      failures.push(messageOf(error));
    }
    if (all.some(({ game }) => game.id === wantedId)) break;
  }
  if (all.length === 0) throw new UsageError(failures.join("\n"));
  refuseSharedIds(all);
  return {
    every() {
      if (failures.length > 0) throw new UsageError(failures.join("\n"));
      return all;
    },
    withId(id) {
      const found = all.find(({ game }) => game.id === id);
      if (found) return found;
      const known = all.map(({ game }) => show(game.id)).join(" or ");
      throw new UsageError([`the file is of the game ${show(id)}, not ${known}`, ...failures].join("; "));
    },
    only() {
      if (entries.length === 1) return all[0];
      const choices = entries.map(({ module }) => shownPath(module)).join(", ");
      throw new UsageError(`the config lists several games; choose one with --game: ${choices}`);
    },
  };
}

export async function loadGame(module: string): Promise<Game> {
  const game = await importDefault(module, "the game");
  if (isGame(game)) return game;
  throw new UsageError(
    `the default export of ${shownPath(module)} must be what defineGame() returns, got ${show(game)}`,
  );
}

function refuseSharedIds(all: readonly LoadedGame[]): void {
  for (const later of all) {
    const first = all.find(({ game }) => game.id === later.game.id) as LoadedGame;
    if (first.module === later.module) continue;
    throw new UsageError(
      `${shownPath(first.module)} and ${shownPath(later.module)} both have the id ${show(first.game.id)}`,
    );
  }
}

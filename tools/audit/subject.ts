/** What is audited: a game's module and inputs for it. It is plain data, so any process or browser can be sent it. */
import type { Game } from "../../src/core/declare/game.ts";
import { unwrap } from "../../src/core/failure.ts";
import type { ReplayInputs } from "../../src/replay/replay.ts";
import { readScript, type Script } from "../../src/replay/script.ts";
import { loadGame } from "../project/games.ts";

export interface Subject {
  /** An absolute path. */
  readonly module: string;
  readonly inputs: ReplayInputs;
}

export async function openSubject({ module, inputs }: Subject): Promise<{ game: Game; script: Script }> {
  const game = await loadGame(module);
  return { game, script: unwrap(readScript(game, inputs)) };
}

/** What is audited: a game's module and inputs for it. It is plain data, so any process or browser can be sent it. */
import type { Game } from "../../../src/core/index.ts";
import { unwrap } from "../../../src/core/internal.ts";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import { type CheckedInputs, checkInputs } from "../../../src/replay/internal.ts";
import { loadGame } from "./load-game.ts";

export interface Subject {
  /** An absolute path. */
  readonly module: string;
  readonly inputs: ReplayInputs;
}

export async function openSubject({ module, inputs }: Subject): Promise<{ game: Game; inputs: CheckedInputs }> {
  const game = await loadGame(module);
  return { game, inputs: unwrap(checkInputs(game, inputs)) };
}

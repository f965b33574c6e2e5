/** Runs a replay's inputs on today's code, and returns it with today's expected values. The inputs stay as they are. */
import type { Game } from "../core/declare/game.ts";
import { attempt, type Result, type TicktapeError } from "../core/failure.ts";
import type { Replay, ReplayInputs } from "./replay.ts";
import { readScript } from "./script.ts";
import { Witness } from "./witness.ts";

/** Fails with `bad-replay` if the inputs do not fit the game, and `system-failed` if it throws on them. */
export function rerunReplay(game: Game, inputs: ReplayInputs): Result<Replay> {
  const read = readScript(game, inputs);
  if (!read.ok) return read;
  const script = read.value;
  return attempt(() => {
    const sim = script.begin();
    const witness = new Witness(sim);
    while (witness.length < inputs.length) {
      script.advance(sim);
      witness.note();
    }
    script.feed(sim);
    witness.look();
    return { ...inputs, game: { id: game.id, version: game.version }, expected: witness.expected() };
  }) as Result<Replay, TicktapeError>;
}

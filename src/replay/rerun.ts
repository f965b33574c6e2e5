/** Runs a replay's inputs on today's code, and returns it with today's expected values. The inputs stay as they are. */
import type { Game } from "../core/declare/game.ts";
import { attempt, type Result, type TicktapeError } from "../core/failure.ts";
import type { Simulation } from "../core/sim/simulation.ts";
import type { Replay, ReplayInputs } from "./replay.ts";
import { readScript, type Script } from "./script.ts";
import { Witness } from "./witness.ts";

/** Fails with `bad-replay` if the inputs do not fit the game, and `system-failed` if it throws on them. */
export function rerunReplay(game: Game, inputs: ReplayInputs): Result<Replay> {
  const read = readScript(game, inputs);
  if (!read.ok) return read;
  const script = read.value;
  return attempt(() => witnessed(inputs, script, script.begin(), script.feed)) as Result<Replay, TicktapeError>;
}

/** Plays `sim` from the first tick to the last, where `close` makes the last poses. Throws if a system does. */
export function witnessed(inputs: ReplayInputs, script: Script, sim: Simulation, close: Script["feed"]): Replay {
  const witness = new Witness(sim);
  while (witness.length < inputs.length) {
    script.advance(sim);
    witness.note();
  }
  close(sim);
  witness.look();
  return { ...inputs, game: { id: sim.game.id, version: sim.game.version }, expected: witness.expected() };
}

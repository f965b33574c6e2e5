/** Runs a replay's inputs on today's code, and returns it with today's expected values. The inputs stay as they are. */
import type { Game } from "../core/declare/game.ts";
import { unwrap } from "../core/failure.ts";
import { checkInputs, upTo } from "./checked-inputs.ts";
import type { PlaybackFault } from "./fault.ts";
import { Playback, type PlaybackOptions } from "./playback.ts";
import { lastTickOf, type Replay, type ReplayInputs } from "./replay.ts";
import { Witness } from "./witness.ts";

export interface Rerun {
  /** Absent if the game threw before the last tick. */
  readonly replay?: Replay;
  readonly faults: readonly PlaybackFault[];
}

/** Throws if the inputs do not fit the game. */
export function rerunReplay(
  game: Game,
  inputs: ReplayInputs,
  options: Pick<PlaybackOptions, "probes" | "lookFor"> = {},
): Rerun {
  const lastTick = lastTickOf(inputs);
  let witness: Witness | undefined;
  const run = new Playback(upTo(unwrap(checkInputs(game, inputs)), lastTick), {
    ...options,
    onTick(sim) {
      if (witness) witness.note();
      else witness = new Witness(sim);
    },
  });
  const { error, faults } = run.playTo();
  if (!witness || (error && witness.lastTick < lastTick)) return { faults };
  // A run that has ended stays as it is, while its inputs go on.
  while (witness.lastTick < lastTick) witness.note();
  witness.look();
  return { replay: { ...inputs, game: { id: game.id, version: game.version }, expected: witness.expected() }, faults };
}

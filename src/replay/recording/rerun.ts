/** Runs a replay's inputs on today's code, and returns it with today's expected values. The inputs are only migrated. */
import type { Game } from "../../core/index.ts";
import { disposingAfter } from "../../core/internal.ts";
import { unwrap } from "../../values/internal.ts";
import { lastTickOf, type Replay, type ReplayInputs } from "../file/replay.ts";
import { checkInputs, upTo } from "../playback/checked-inputs.ts";
import type { PlaybackFault } from "../playback/fault.ts";
import { migrateReplay } from "../playback/migrate-replay.ts";
import { Playback, type PlaybackOptions } from "../playback/playback.ts";
import { Expectations } from "./expectations.ts";

export interface Rerun {
  /** Absent if the game threw before the last tick. */
  readonly replay?: Replay;
  readonly faults: readonly PlaybackFault[];
}

/** Throws if the inputs do not fit the game. */
export function rerunReplay(game: Game, recorded: ReplayInputs, options: Pick<PlaybackOptions, "health"> = {}): Rerun {
  const inputs = migrateReplay(game, recorded);
  const lastTick = lastTickOf(inputs);
  let expectations: Expectations | undefined;
  const run = new Playback(upTo(unwrap(checkInputs(game, inputs)), lastTick), {
    ...options,
    onTick(sim) {
      if (expectations) expectations.note();
      else expectations = new Expectations(sim);
    },
    onPosed: () => expectations?.notePose(),
  });
  return disposingAfter(run, () => {
    const { error, faults } = run.playTo();
    if (!expectations || (error && expectations.lastTick < lastTick)) return { faults };
    // A run that has ended stays as it is, while its inputs go on.
    while (expectations.lastTick < lastTick) expectations.note();
    expectations.look();
    // These were about the run that the inputs came from, which may have been cut or changed since.
    const { summary: _, proves: _proves, policy: _policy, ...rest } = inputs as Replay;
    return {
      replay: { ...rest, game: { id: game.id, version: game.version }, expected: expectations.expected() },
      faults,
    };
  });
}

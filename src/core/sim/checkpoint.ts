/** A checkpoint is a state, with what a sim knows about the way there, so that a rewind brings back both. */

import { refuse } from "../../values/internal.ts";
import type { Game } from "../game/game.ts";
import type { StateImage } from "../kernel/state.ts";
import type { Checkpoint } from "./sim-api.ts";
import type { Simulation } from "./simulation.ts";

export interface FullCheckpoint extends Checkpoint, Pick<Simulation, "game" | "opening" | "posesAtTick"> {
  readonly image: StateImage;
  /** The identity of the journal that `events` counts in. `moment` is of the same sim. */
  readonly journal: object;
  readonly events: number;
  readonly moment: number;
}

export function takeCheckpoint(sim: Simulation, moment: number, reuse: Checkpoint | undefined): Checkpoint {
  const { tick, game, journal, opening, posesAtTick } = sim;
  const old = reuse && expectCheckpoint(game, reuse);
  const checkpoint: FullCheckpoint = {
    tick,
    image: sim.capture(old?.image),
    game,
    journal: journal.identity,
    events: journal.total,
    moment,
    opening,
    posesAtTick,
  };
  return old ? Object.assign(old, checkpoint) : checkpoint;
}

export function expectCheckpoint(game: Game, checkpoint: Checkpoint): FullCheckpoint {
  const full = checkpoint as FullCheckpoint | undefined;
  return full?.game === game ? full : refuse("a checkpoint", "from checkpoint() on a sim of this game", full);
}

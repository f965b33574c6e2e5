/** A checkpoint is a state, with what a sim knows about the way there, so that a rewind brings back both. */
import type { Game } from "../game/game.ts";
import type { State, StateImage } from "../kernel/state.ts";
import { refuse } from "../values/expect.ts";
import type { Checkpoint } from "./sim-api.ts";
import type { Simulation } from "./simulation.ts";

interface FullCheckpoint extends Checkpoint, Pick<Simulation, "isFresh" | "openingEvents" | "posesAtTick"> {
  readonly image: StateImage;
  readonly game: Game;
  readonly journal: object;
  readonly events: number;
  readonly moment: number;
}

export function takeCheckpoint(sim: Simulation, reuse: Checkpoint | undefined): Checkpoint {
  const { tick, game, journal, isFresh, openingEvents, posesAtTick } = sim;
  const old = reuse && opened(game, reuse);
  const checkpoint: FullCheckpoint = {
    tick,
    image: sim.capture(old?.image),
    game,
    journal: journal.identity,
    events: journal.total,
    moment: sim.ancestry.mark(),
    isFresh,
    openingEvents,
    posesAtTick,
  };
  return old ? Object.assign(old, checkpoint) : checkpoint;
}

/** Returns whether the checkpoint was on the way to the state that the sim leaves. */
export function returnTo(sim: Simulation, state: State, checkpoint: Checkpoint): boolean {
  const { image, journal, events, moment, isFresh, openingEvents, posesAtTick } = opened(sim.game, checkpoint);
  state.restore(image);
  sim.journal.rewind(sim.tick, journal === sim.journal.identity ? events : undefined);
  sim.crash = undefined;
  sim.isFresh = isFresh;
  sim.openingEvents = openingEvents;
  sim.posesAtTick = posesAtTick;
  return sim.ancestry.goTo(journal === sim.journal.identity ? moment : undefined);
}

function opened(game: Game, checkpoint: Checkpoint): FullCheckpoint {
  const full = checkpoint as FullCheckpoint | undefined;
  return full?.game === game ? full : refuse("a checkpoint", "from checkpoint() on a sim of this game", full);
}

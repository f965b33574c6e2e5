/** Plays a replay a tick at a time. Until a take-over, the replay is the sim's only source of input. */
import type { Game, Result, Sim } from "../../core/index.ts";
import { disposingOnFailure, type Simulation } from "../../core/internal.ts";
import { attemptAs, expectInteger } from "../../values/internal.ts";
import type { ReplayInputs } from "../file/replay.ts";
import { checkRenumbered } from "../history/references.ts";
import { checkInputs, releasesOf, upTo } from "../playback/checked-inputs.ts";
import { Playback } from "../playback/playback.ts";

export interface Player<G extends Game = Game> {
  readonly sim: Sim<G>;
  /** Whether the replay has run out, the run has ended, or it was taken over. */
  readonly done: boolean;
  /** Plays `ticks` ticks, 1 by default, or as many as are left. */
  step(ticks?: number): void;
  /** Hands the sim to live input. What the replay held is let go in the next tick. */
  takeOver(): Sim<G>;
}

export function playReplay<G extends Game>(game: G, replay: ReplayInputs): Result<Player<G>> {
  const fitting = checkInputs(game, replay);
  const read = fitting.ok && replay.references ? attemptAs("bad-replay", () => checkRenumbered(game, replay)) : fitting;
  if (!read.ok) return read;
  const inputs = upTo(read.value, read.value.lastTick);
  const { sim } = disposingOnFailure(new Playback(inputs), (run) => run.orThrow());
  sim.takeInputFrom("replay");
  const player: Player<G> = {
    sim: sim as unknown as Sim<G>,
    get done() {
      return !sim.ignoresInput || sim.tick >= inputs.lastTick || sim.outcome !== null;
    },
    step(ticks = 1) {
      expectInteger(ticks, "the number of ticks to play", 0);
      // A playback for each call, as the sim may have been rewound since the last.
      if (!player.done) new Playback(inputs, { sim }).playTo(sim.tick + ticks).orThrow();
    },
    takeOver() {
      if (sim.ignoresInput) handOver(sim);
      return player.sim;
    },
  };
  return { ok: true, value: player };
}

/** Opens a sim to live input, with every button up and every axis at rest. */
export function handOver(sim: Simulation): void {
  sim.takeInputFrom("player");
  sim.controls.dropPending();
  for (const action of releasesOf(sim.controls.held())) sim.act(action);
}

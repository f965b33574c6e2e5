/** A recorder that can stay on for ever: it keeps the latest part of the run, and gives replays while it goes on. */

import type { Game, ReadonlySim } from "../../core/index.ts";
import { type CheckedAction, disposingAfter, internalsOf, type StateImage, whyUnsavable } from "../../core/internal.ts";
import { expectObject, refuse, unwrap } from "../../values/internal.ts";
import type { Replay, TimedAction } from "../file/replay.ts";
import { checkInputs, type RestartableInputs } from "../playback/checked-inputs.ts";
import { ComparedPlayback } from "../playback/compare.ts";
import { type RecordOptions, startRecording } from "./record.ts";
import { Recording } from "./recording.ts";

/** The run is kept in legs, each with the state that it starts in. A leg ends at either limit; the oldest is dropped. */
const MAX_LEGS = 61;
const LEG_TICKS = 3600;
const LEG_ACTIONS = 8000;
/** A payload counts as one more action for each so many characters of its JSON. */
const CHARACTERS_PER_ACTION = 100;

export interface FlightRecorder {
  /** All that is kept, or its last `seconds`. After a system has thrown, it is the run up to the crash. It is always the
   * whole run if the game cannot be saved. */
  replay(range?: { readonly seconds?: number }): Replay;
  /** Frees the recording. */
  stop(): void;
}

/** Starts recording at the sim's current tick. */
export function startFlightRecorder<G extends Game>(sim: ReadonlySim<G>, options: RecordOptions = {}): FlightRecorder {
  const { recording, stop } = startRecording(internalsOf(sim), options, BoundedRecording);
  return {
    replay: (range) => recording().latest(range),
    stop,
  };
}

export class BoundedRecording extends Recording {
  /** The first state of each leg. */
  #legs = [this.first];
  /** Of the actions in the last leg. */
  #weight = 0;

  override ticked(actions: readonly CheckedAction[]): void {
    super.ticked(actions);
    if (this.sim.tick - this.#lastLegTick < LEG_TICKS && this.#weight < LEG_ACTIONS) return;
    if (whyUnsavable(this.sim.game)) return;
    this.#legs.push(this.sim.capture());
    this.#weight = 0;
    if (this.#legs.length <= MAX_LEGS) return;
    this.#legs.shift();
    this.forgetBefore(this.#legs[0]);
  }

  override backUp(): boolean {
    if (!super.backUp()) return false;
    this.#legs = this.#legs.filter(({ tick }) => tick <= this.sim.tick);
    this.#weight = this.actionsFrom(this.#lastLegTick).reduce((sum, action) => sum + weightOf(action), 0);
    return true;
  }

  latest(range: { readonly seconds?: number } = {}): Replay {
    expectObject(range, "the range of a replay, such as { seconds: 30 },", ["seconds"]);
    const { seconds = Number.POSITIVE_INFINITY } = range;
    if (typeof seconds !== "number" || !(seconds > 0)) refuse("seconds", "a number above 0", seconds);
    if (whyUnsavable(this.sim.game)) return this.toReplay();
    const tick = this.expectations.lastTick - Math.max(1, Math.round(seconds * this.sim.game.tickRate));
    const leg = this.#legs.findLast((state) => state.tick <= tick) ?? this.first;
    return this.toReplay(leg.tick < tick ? this.#runTo(tick, leg) : leg);
  }

  checkAt(tick: number): number | undefined {
    return this.expectations.checkAt(tick);
  }

  /** For playing `tick` again in other sims. They start at `from`, an earlier state of this run. */
  inputsBefore(tick: number, from: StateImage | undefined): RestartableInputs {
    const first = from ?? this.#legs.findLast((state) => state.tick < tick) ?? this.first;
    return unwrap(checkInputs(this.sim.game, this.inputsFrom(first)));
  }

  protected override add(action: TimedAction): void {
    super.add(action);
    this.#weight += weightOf(action);
  }

  get #lastLegTick(): number {
    return this.#legs[this.#legs.length - 1].tick;
  }

  /** The state at `tick`. If the game does not repeat itself it is `leg`, so that the replay shows where it strays. */
  #runTo(tick: number, leg: StateImage): StateImage {
    const inputs = this.inputsBefore(tick, leg);
    const run = new ComparedPlayback(inputs, { firstTick: leg.tick, checks: this.expectations.checksFrom(leg.tick) });
    return disposingAfter(run, () =>
      run.playTo(tick).error || run.divergedAt !== undefined ? leg : run.sim.capture(),
    );
  }
}

function weightOf(action: TimedAction): number {
  if (action.type !== "intent" && action.type !== "pose") return 1;
  return (
    1 + Math.floor(JSON.stringify(action.type === "pose" ? action.args : action.payload).length / CHARACTERS_PER_ACTION)
  );
}

/**
 * What today's code makes of a replay, learnt in one pass that its owner runs a slice at a time: checkpoints to seek
 * from, the ticks of inputs and events, where it leaves the recording, and how it ends. A run that differs
 * takes a second pass, for the verdict.
 */
import type { Game, Outcome, Result } from "../../core/index.ts";
import { disposingOnFailure, type Simulation, whyUnsavable } from "../../core/internal.ts";
import { attemptAs, unwrap } from "../../values/internal.ts";
import type { Replay } from "../file/replay.ts";
import { withSameEntities } from "../history/references.ts";
import { checkInputs, type RestartableInputs } from "../playback/checked-inputs.ts";
import { ComparedPlayback } from "../playback/compare.ts";
import type { CrashReport, PlaybackFault } from "../playback/fault.ts";
import { recordedTrace, type Trace } from "../playback/trace.ts";
import { type EventSums, eventSumsFor } from "../verify/event-sums.ts";
import { judgeInSteps, type Verdict } from "../verify/verdict.ts";
import { Checkpoints } from "./checkpoints.ts";
import { Lane, Lanes } from "./lane.ts";

/** Fails if the replay does not fit the game, or the game's `setup` throws. */
export function openTimeline(game: Game, replay: Replay): Result<Timeline> {
  return attemptAs("bad-replay", () => {
    const renumbered = withSameEntities(game, replay);
    const inputs = unwrap(checkInputs(game, renumbered));
    return disposingOnFailure(inputs.begin(), (sim) => new Timeline(renumbered, inputs, sim));
  });
}

export class Timeline {
  readonly replay: Replay;
  readonly checkedInputs: RestartableInputs;
  readonly firstTick: number;
  /** The recording's last tick, or the one that crashed in it. */
  readonly lastTick: number;
  /** A game that cannot be saved has none, and is played again from the first tick. */
  readonly checkpoints: Checkpoints | undefined;
  /** An input is marked at the tick that takes it, which is the one after it was given. */
  readonly inputs: Lanes;
  readonly events: Lanes;
  /** Every tick whose state is not the recorded one. */
  readonly mismatches: Lane;
  /** Whether a run that differs plays the same, once `judge` is through. One that crashes has no verdict. */
  verdict: Verdict | undefined;
  readonly #run: ComparedPlayback;
  readonly #eventSums: EventSums | undefined;
  #haveOtherSums = false;

  /** `sim` is at the first tick. It is disposed of once the run is indexed. */
  constructor(replay: Replay, inputs: RestartableInputs, sim: Simulation) {
    this.replay = replay;
    this.checkedInputs = inputs;
    this.firstTick = inputs.firstTick;
    this.lastTick = inputs.crashTick ?? inputs.lastTick;
    this.inputs = new Lanes(this.firstTick, this.lastTick);
    this.events = new Lanes(this.firstTick, this.lastTick);
    this.mismatches = new Lane("differs", this.firstTick, this.lastTick);
    for (const { type, name, tick } of replay.actions) {
      this.inputs.mark(type === "pose" ? `pose ${name}` : name, Math.min(tick + 1, this.lastTick));
    }
    this.#eventSums = eventSumsFor(replay);
    const checkpoints = whyUnsavable(sim.game) ? undefined : new Checkpoints(sim);
    this.checkpoints = checkpoints;
    this.#run = new ComparedPlayback(inputs, recordedTrace(replay), {
      sim,
      health: "quick",
      onTick() {
        if (sim.tick > inputs.firstTick && sim.tick <= inputs.lastTick) checkpoints?.offer(sim);
      },
    });
    this.#note();
  }

  /** The furthest tick that can be sought. Once indexed, it is where the run ends, which may be a tick that crashed. */
  get reached(): number {
    return this.#run.tick;
  }

  get isIndexed(): boolean {
    return this.#run.done;
  }

  /** The first of the mismatches. */
  get divergence(): number | undefined {
    return this.#run.statesDifferAt;
  }

  /** The first tick whose events are not the recorded ones, if the file has event checks. */
  get eventsDifferAt(): number | undefined {
    return this.#run.eventsDifferAt;
  }

  /** Whether a state or an event is not the recorded one. */
  get differs(): boolean {
    return this.#run.divergedAt !== undefined || this.#haveOtherSums;
  }

  get awaitsVerdict(): boolean {
    return this.isIndexed && this.differs && !this.crash && !this.verdict;
  }

  get outcome(): Outcome | null {
    return this.#run.sim.outcome;
  }

  get crash(): CrashReport | undefined {
    return this.#run.faults.find((fault) => fault.kind === "crash");
  }

  /** The first NaN, broken invariant or crash. */
  get fault(): PlaybackFault | undefined {
    return this.#run.faults.at(0);
  }

  /** What today's code has done, as far as it is indexed. */
  get trace(): Trace {
    return this.#run.trace;
  }

  /** Indexes up to `ticks` more ticks. */
  index(ticks = Number.POSITIVE_INFINITY): void {
    for (let left = ticks; left > 0 && !this.isIndexed; left--) {
      this.#run.step();
      this.#note();
    }
  }

  /** Finds the verdict, if one is awaited, a tick at a time. */
  *judge(): Generator<void, void> {
    if (this.awaitsVerdict) this.verdict = yield* judgeInSteps(this.#run.sim.game, this.replay);
  }

  /** For one that is given up before it is indexed. */
  dispose(): void {
    this.#run.dispose();
  }

  #note(): void {
    const { sim, tick, differs } = this.#run;
    if (this.isIndexed) this.dispose();
    if (differs && !this.mismatches.has(tick)) this.mismatches.mark(tick);
    const sums = this.#eventSums;
    for (const event of sim.drainEvents()) {
      this.events.mark(event.type, tick);
      // A recording has no events from the tick in which it crashed.
      if (tick <= this.checkedInputs.lastTick) sums?.note(event);
    }
    if (!sums || !this.isIndexed || (this.crash && this.crash.tick <= this.checkedInputs.lastTick)) return;
    this.#haveOtherSums = sums.differ();
  }
}

/**
 * A trace is what one run did, as JSON that can leave its process or its browser: checks of each tick's state and
 * events and, for one watched tick, what each system did. Two traces of the same inputs show where the runs part, and why.
 */

import type { GameEvent, Outcome, Snapshot } from "../../core/index.ts";
import {
  failedExternalsOf,
  low32,
  type Probe,
  type SimReader,
  type Simulation,
  type StateReader,
} from "../../core/internal.ts";
import { toPortable } from "../../values/internal.ts";
import { posesSlot, withPose } from "../file/event-checks.ts";
import { firstTickOf, lastTickOf, type Replay } from "../file/replay.ts";
import type { CheckedInputs } from "./checked-inputs.ts";
import { type CrashReport, crashReportOf } from "./fault.ts";
import { INVARIANTS } from "./health.ts";
import { Playback, type PlaybackOptions } from "./playback.ts";
import { type SystemHash, SystemWatch } from "./system-watch.ts";
import type { SystemWrites, SystemWritesWatch } from "./system-writes.ts";

/** A system of the watched tick that changed the state, with the state that it left. */
export interface SystemResult extends SystemHash {
  readonly snapshot: Snapshot;
}

/** An event of the watched tick, with its payload in the portable spelling. */
export interface Emission extends GameEvent {
  readonly system: string;
}

/** Where the inputs ran out or the run ended, with the poses of that tick made. */
export interface FinalState {
  readonly tick: number;
  readonly hash: string;
  readonly outcome: Outcome | null;
}

export interface Trace {
  readonly firstTick: number;
  /** The low 32 bits of the hash at each tick, until the input runs out, the run ends or a system throws. */
  readonly checks: ArrayLike<number>;
  /** Of the events of each tick's systems and then of its poses, for as many as are over. Absent if none are known. */
  readonly eventChecks?: ArrayLike<number>;
  /** Set if it began in a saved state, so that the events of its first tick's systems are not known. */
  readonly isResumed?: boolean;
  readonly final?: FinalState;
  readonly crash?: CrashReport;
  /** The externals that the crash is about. */
  readonly failedExternals?: ReturnType<typeof failedExternalsOf>;
  readonly watched?: readonly SystemResult[];
  readonly emitted?: readonly Emission[];
  readonly writes?: readonly SystemWrites[];
}

/** What a replay's file says that its run did. */
export function recordedTrace(replay: Replay): Trace {
  const { checks, eventChecks, outcome, finalHash } = replay.expected;
  return {
    firstTick: firstTickOf(replay),
    checks,
    eventChecks,
    isResumed: replay.start !== null,
    final: { tick: lastTickOf(replay), hash: finalHash, outcome },
    crash: replay.crash ?? undefined,
  };
}

export interface TraceOptions extends PlaybackOptions {
  /** The tick in which to keep the state after each system, and the events. */
  readonly watch?: number;
  /** Keeps that tick's writes too. It comes from `watchingWrites`, so that a page which only plays replays need not load it. */
  readonly writes?: SystemWritesWatch;
}

/** A playback that traces itself. */
export class TracedPlayback extends Playback {
  readonly #tracer: Tracer;

  constructor(inputs: CheckedInputs, options: TraceOptions = {}) {
    const { sim, watch, probes = [], onTick, onPosed, onFed } = options;
    const tracer = new Tracer(sim?.tick ?? inputs.firstTick, watch, options.writes);
    super(inputs, {
      ...options,
      probes: watch === undefined ? probes : [...probes, tracer],
      isHashed: true,
      onTick(at) {
        tracer.ticked(at);
        onTick?.(at);
      },
      onPosed(at) {
        tracer.posed(at);
        onPosed?.(at);
      },
      onFed(at) {
        const { tick, outcome } = at;
        tracer.fed();
        if (tick === inputs.lastTick || outcome) tracer.final = { tick, hash: at.hash(), outcome };
        onFed?.(at);
      },
    });
    this.#tracer = tracer;
  }

  /** It copies every check, so it is not for each tick. */
  get trace(): Trace {
    const trace = this.uncopiedTrace;
    return { ...trace, checks: Array.from(trace.checks), eventChecks: Array.from(trace.eventChecks ?? []) };
  }

  /** Its checks are typed arrays, which JSON cannot hold. */
  get uncopiedTrace(): Trace {
    const { firstTick, isResumed, final, watched, emitted } = this.#tracer;
    const checks = this.#tracer.checks.view();
    const eventChecks = this.#tracer.eventChecks.view();
    const writes = this.#tracer.writes?.systems;
    const crash = this.error && crashReportOf(this.error);
    const failedExternals = crash && failedExternalsOf(this.error);
    return { firstTick, checks, eventChecks, isResumed, final, watched, emitted, writes, crash, failedExternals };
  }

  override step(sim?: Simulation): void {
    this.#tracer.dueTick = this.tick + 1;
    super.step(sim);
  }
}

/** Four bytes a check, where a plain array takes eight. */
class CheckList {
  length = 0;
  #checks = new Uint32Array(1024);

  /** Replaces the last check, or adds one after it. */
  put(check: number, index = this.length): void {
    if (index >= this.#checks.length) {
      const full = this.#checks;
      this.#checks = new Uint32Array(Math.ceil(1.5 * index));
      this.#checks.set(full);
    }
    this.#checks[index] = check;
    this.length = index + 1;
  }

  view(): Uint32Array {
    return this.#checks.subarray(0, this.length);
  }
}

class Tracer implements Probe {
  readonly firstTick: number;
  readonly checks = new CheckList();
  readonly eventChecks = new CheckList();
  readonly watched: SystemResult[] = [];
  readonly emitted: Emission[] = [];
  readonly writes: SystemWritesWatch | undefined;
  isResumed = false;
  final: FinalState | undefined;
  /** The tick being worked towards. A pose shows in the check of the tick after it, if there is one. */
  dueTick: number;
  readonly #watch: number | undefined;
  readonly #systems = new SystemWatch((result, state) => this.watched.push({ ...result, snapshot: state.snapshot() }));
  #poseEvents = 0;
  /** The journal's total when the running system began. */
  #eventsBefore = 0;

  constructor(firstTick: number, watch: number | undefined, writes: SystemWritesWatch | undefined) {
    this.firstTick = this.dueTick = firstTick;
    this.#watch = watch;
    this.writes = writes;
  }

  ticked(sim: SimReader): void {
    const events = this.checks.length === 0 ? sim.opening?.events : sim.journal.check;
    if (events === undefined) this.isResumed = true;
    this.checks.put(low32(sim.digest()));
    this.eventChecks.put(events ?? 0);
    this.#poseEvents = 0;
  }

  posed({ journal }: SimReader): void {
    this.#poseEvents = withPose(this.#poseEvents, journal.check);
  }

  fed(): void {
    this.eventChecks.put(this.#poseEvents, posesSlot(this.checks.length - 1));
  }

  enter(system: string, state: StateReader): void {
    this.#eventsBefore = state.journal.total;
    if (this.dueTick !== this.#watch || system === INVARIANTS) return;
    this.#systems.enter(system, state);
    this.writes?.enter(system, state);
  }

  leave(system: string, state: StateReader): void {
    if (state.tick === this.#watch) {
      for (const event of state.journal.since(this.#eventsBefore))
        this.emitted.push({ ...event, payload: toPortable(event.payload), system });
    }
    if (this.dueTick !== this.#watch) return;
    this.writes?.leave();
    this.#systems.leave(system, state);
  }
}

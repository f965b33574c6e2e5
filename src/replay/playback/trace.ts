/**
 * A trace is what one run did, as JSON that can leave its process or its browser: a check per tick and, for one
 * watched tick, the state after each system. Two traces of the same inputs show where the runs part, and why.
 */

import type { Outcome, Snapshot } from "../../core/index.ts";
import { low32, type Probe, type Simulation, type StateReader, toHex } from "../../core/internal.ts";
import { firstTickOf, lastTickOf, type Replay } from "../file/replay.ts";
import type { CheckedInputs } from "./checked-inputs.ts";
import { type CrashReport, crashReportOf } from "./fault.ts";
import { INVARIANTS, Playback, type PlaybackOptions } from "./playback.ts";

/** A system of the watched tick that changed the state. The first is `pre_advance`: the state that they began with. */
export interface SystemResult {
  readonly system: string;
  /** How many systems of this tick had run by then. */
  readonly order: number;
  readonly hash: string;
  readonly snapshot: Snapshot;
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
  readonly final?: FinalState;
  readonly crash?: CrashReport;
  readonly watched?: readonly SystemResult[];
}

/** What a replay's file says that its run did. */
export function recordedTrace(replay: Replay): Trace {
  const { checks, outcome, finalHash } = replay.expected;
  return {
    firstTick: firstTickOf(replay),
    checks,
    final: { tick: lastTickOf(replay), hash: finalHash, outcome },
    crash: replay.crash ?? undefined,
  };
}

export interface TraceOptions extends PlaybackOptions {
  /** The tick in which to keep the state after each system. */
  readonly watch?: number;
}

/** A playback that traces itself. */
export class TracedPlayback extends Playback {
  readonly #tracer: Tracer;

  constructor(inputs: CheckedInputs, options: TraceOptions = {}) {
    const { sim, watch, probes = sim?.probes ?? [], onTick, onFed } = options;
    const tracer = new Tracer(sim?.tick ?? inputs.firstTick, watch);
    super(inputs, {
      ...options,
      probes: watch === undefined ? probes : [...probes, tracer],
      onTick(at) {
        tracer.checks.push(low32(at.digest()));
        onTick?.(at);
      },
      onFed(at) {
        const { tick, outcome } = at;
        if (tick === inputs.lastTick || outcome) tracer.final = { tick, hash: at.hash(), outcome };
        onFed?.(at);
      },
    });
    this.#tracer = tracer;
  }

  get trace(): Trace {
    const { firstTick, checks, final, watched } = this.#tracer;
    return { firstTick, checks, final, watched, crash: this.error && crashReportOf(this.error) };
  }

  override step(sim?: Simulation): void {
    this.#tracer.dueTick = this.tick + 1;
    super.step(sim);
  }
}

class Tracer implements Probe {
  readonly firstTick: number;
  readonly checks: number[] = [];
  readonly watched: SystemResult[] = [];
  final: FinalState | undefined;
  /** The tick being worked towards. A pose shows in the check of the tick after it, if there is one. */
  dueTick: number;
  readonly #watch: number | undefined;
  #order = 0;

  constructor(firstTick: number, watch: number | undefined) {
    this.firstTick = this.dueTick = firstTick;
    this.#watch = watch;
  }

  enter(system: string, state: StateReader): void {
    if (this.#order === 0 && system !== INVARIANTS) this.leave("pre_advance", state);
  }

  leave(system: string, state: StateReader): void {
    if (this.dueTick !== this.#watch) return;
    const order = this.#order++;
    const hash = toHex(state.digest());
    if (hash !== this.watched.at(-1)?.hash) this.watched.push({ system, order, hash, snapshot: state.snapshot() });
  }
}

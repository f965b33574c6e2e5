/**
 * A trace is what one run did, as JSON that can leave its process or its browser: a check per tick and, for one
 * watched tick, the state after each system. Two traces of the same inputs show where the runs part, and why.
 */
import type { Probe } from "../../core/sim/run-systems.ts";
import type { Simulation } from "../../core/sim/simulation.ts";
import { CellWriter } from "../../core/snapshot/cell-writer.ts";
import { hashState } from "../../core/snapshot/hash.ts";
import { type Snapshot, takeSnapshot } from "../../core/snapshot/snapshot.ts";
import type { Outcome } from "../../core/state/outcome.ts";
import type { State } from "../../core/state/state.ts";
import { low32, toHex } from "../../core/xxh64.ts";
import { type CrashReport, crashReportOf, systemFailureOf } from "../crash.ts";
import type { Script } from "../script.ts";

/** A system of the watched tick that changed the state. The first is `pre_advance`: the state that they began with. */
export interface Change {
  readonly system: string;
  /** How many systems of this tick had run by then. */
  readonly order: number;
  readonly hash: string;
  readonly snapshot: Snapshot;
}

export interface Trace {
  readonly firstTick: number;
  /** The low 32 bits of the hash at each tick, until the input runs out, the run ends or a system throws. */
  readonly checks: number[];
  readonly changes: Change[];
  outcome: Outcome | null;
  crash?: CrashReport;
}

export class Tracer implements Probe {
  readonly trace: Trace;
  readonly #watch: number | undefined;
  readonly #cells = new CellWriter();
  #order = 0;

  constructor(firstTick: number, watch?: number) {
    this.trace = { firstTick, checks: [], changes: [], outcome: null };
    this.#watch = watch;
  }

  /** By the check that is due, not by the sim's tick: a pose belongs to the tick after the one it was made at. */
  get #isWatching(): boolean {
    return this.trace.firstTick + this.trace.checks.length === this.#watch;
  }

  enter(_system: string, state: State): void {
    if (this.#isWatching && this.#order === 0) this.leave("pre_advance", state);
  }

  leave(system: string, state: State): void {
    if (!this.#isWatching) return;
    const order = this.#order++;
    const hash = toHex(hashState(state, this.#cells));
    if (hash !== this.trace.changes.at(-1)?.hash)
      this.trace.changes.push({ system, order, hash, snapshot: takeSnapshot(state) });
  }

  /** Runs `work`, which takes a sim to its next state, and notes that state. Returns nothing if a system threw. */
  note(work: () => Simulation): Simulation | undefined {
    let sim: Simulation | undefined;
    const error = systemFailureOf(() => {
      sim = work();
    });
    if (error) this.trace.crash = { ...crashReportOf(error), tick: this.trace.firstTick + this.trace.checks.length };
    if (!sim) return undefined;
    this.trace.checks.push(low32(sim.digest()));
    this.trace.outcome = sim.outcome;
    return sim;
  }
}

export interface TraceOptions {
  /** The tick in which to keep the state after each system. */
  readonly watch?: number;
  readonly probes?: readonly Probe[];
  /** Where the run begins, if not at the script's start. */
  readonly from?: Simulation;
}

/** A run that its owner steps, and that traces itself. */
export class TracedRun {
  readonly trace: Trace;
  /** Gone once a system has thrown. */
  sim: Simulation | undefined;
  readonly #script: Script;
  readonly #tracer: Tracer;

  constructor(script: Script, { watch, probes = [], from }: TraceOptions = {}) {
    this.#script = script;
    this.#tracer = new Tracer(from?.tick ?? script.firstTick, watch);
    this.trace = this.#tracer.trace;
    const all = [...probes, this.#tracer];
    this.sim = this.#tracer.note(() => (from ? Object.assign(from, { probes: all }) : script.begin(all)));
    this.#poseIfLast();
  }

  get done(): boolean {
    return !this.sim || this.sim.outcome !== null || this.sim.tick >= this.#script.lastTick;
  }

  /** Runs the next tick: on `sim` if given, which stands in for this run's own from now on. */
  step(sim = this.sim as Simulation): void {
    sim.probes = (this.sim as Simulation).probes;
    this.sim = this.#tracer.note(() => {
      this.#script.advance(sim);
      return sim;
    });
    this.#poseIfLast();
  }

  finish(): Trace {
    while (!this.done) this.step();
    return this.trace;
  }

  /** The poses of the last tick get a check of their own, as if one more tick had followed them. */
  #poseIfLast(): void {
    const { sim } = this;
    if (!sim || sim.tick !== this.#script.lastTick || !this.#script.endsWithPoses) return;
    this.sim = this.#tracer.note(() => {
      this.#script.feed(sim);
      return sim;
    });
  }
}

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
  /** The check after the poses of the script's last tick, if it has any. They count with that tick. */
  closingCheck?: number;
  readonly changes: Change[];
  outcome: Outcome | null;
  crash?: CrashReport;
}

class Tracer implements Probe {
  readonly trace: Trace;
  readonly #watch: number | undefined;
  readonly #cells = new CellWriter();
  #order = 0;
  /** The tick whose check is being worked towards. A pose belongs to the tick after it, if there is one. */
  #dueTick: number;

  constructor(firstTick: number, watch?: number) {
    this.trace = { firstTick, checks: [], changes: [], outcome: null };
    this.#watch = watch;
    this.#dueTick = firstTick;
  }

  enter(_system: string, state: State): void {
    if (this.#dueTick === this.#watch && this.#order === 0) this.leave("pre_advance", state);
  }

  leave(system: string, state: State): void {
    if (this.#dueTick !== this.#watch) return;
    const order = this.#order++;
    const hash = toHex(hashState(state, this.#cells));
    if (hash !== this.trace.changes.at(-1)?.hash)
      this.trace.changes.push({ system, order, hash, snapshot: takeSnapshot(state) });
  }

  /** Runs `work`, which takes a sim to its next state, and notes that state. Returns nothing if a system threw. */
  note(work: () => Simulation): Simulation | undefined {
    this.#dueTick = this.trace.firstTick + this.trace.checks.length;
    const sim = this.#run(work);
    if (sim) this.trace.checks.push(low32(sim.digest()));
    return sim;
  }

  /** As `note`, for work that finishes the tick that was noted last. */
  noteClosing(work: () => Simulation): Simulation | undefined {
    const sim = this.#run(work);
    if (sim) this.trace.closingCheck = low32(sim.digest());
    return sim;
  }

  #run(work: () => Simulation): Simulation | undefined {
    let sim: Simulation | undefined;
    const error = systemFailureOf(() => {
      sim = work();
      this.trace.outcome = sim.outcome;
    });
    if (error) this.trace.crash = { ...crashReportOf(error), tick: this.#dueTick };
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

  #poseIfLast(): void {
    const { sim } = this;
    if (!sim || sim.tick !== this.#script.lastTick || !this.#script.endsWithPoses) return;
    this.sim = this.#tracer.noteClosing(() => {
      this.#script.feed(sim);
      return sim;
    });
  }
}

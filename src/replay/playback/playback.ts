/**
 * The one way to step through a replay's inputs. A tick's poses and input are given just before the next tick runs,
 * except at the last tick, where they are given on arrival. A recorded crash adds the tick that did not finish.
 */

import type { TicktapeError } from "../../core/index.ts";
import {
  attempt,
  disposingAfter,
  disposingOnFailure,
  findBrokenInvariant,
  findNaN,
  type Observer,
  type Probe,
  raise,
  type Simulation,
  unwrap,
} from "../../core/internal.ts";
import type { CheckedInputs } from "./checked-inputs.ts";
import { crashReportOf, type PlaybackFault, systemFailureOf } from "./fault.ts";

/** What probes are told is running while the invariants are. */
export const INVARIANTS = "(invariants)";

export interface PlaybackOptions {
  /** Plays on from this sim, which has not been given its tick's poses and input. Default: a new one. */
  readonly sim?: Simulation;
  /** Default: those that `sim` has. */
  readonly probes?: readonly Probe[];
  /** What to look for besides a crash: a NaN after each system, and a broken invariant after each tick. */
  readonly lookFor?: readonly ("nan" | "invariant")[];
  /** Sees the first state and the state after each tick: those that a replay's checks describe. */
  onTick?(sim: Simulation): void;
  /** Sees the sim after each pose. */
  onPosed?(sim: Simulation): void;
  /** Sees the sim once it has been given a tick's poses and input. */
  onFed?(sim: Simulation): void;
}

export class Playback {
  readonly inputs: CheckedInputs;
  /** The first fault of each kind, in the order found. Only a crash ends the playback. */
  readonly faults: PlaybackFault[] = [];
  /** What a system or a pose threw. */
  error: TicktapeError | undefined;
  readonly #options: PlaybackOptions;
  /** Is on the sim only while this playback feeds it, as others may play the same sim in between. */
  readonly #poseObserver: Observer = { posed: () => this.#options.onPosed?.(this.sim) };
  #sim: Simulation | undefined;

  constructor(inputs: CheckedInputs, options: PlaybackOptions = {}) {
    this.inputs = inputs;
    this.#options = options;
    const { sim, probes: given = sim?.probes ?? [], lookFor = [] } = options;
    const probes = lookFor.includes("nan") ? [...given, this.#nanProbe()] : given;
    const start = (): void =>
      this.#guarded(() => {
        this.#sim = sim ? Object.assign(sim, { probes }) : inputs.begin(probes);
        this.#arrive(this.#sim);
      });
    if (sim) start();
    else disposingOnFailure(this, start);
  }

  /** False if `setup` threw. */
  get hasBegun(): boolean {
    return this.#sim !== undefined;
  }

  /** Throws what `setup` threw, if it did. */
  get sim(): Simulation {
    return this.#sim ?? raise(this.error);
  }

  /** The tick reached. One that crashed counts. */
  get tick(): number {
    return this.error?.tick ?? this.sim.tick;
  }

  /** Whether the game has thrown, the run has ended or the inputs have run out. */
  get done(): boolean {
    const { lastTick, crashTick = lastTick } = this.inputs;
    return this.error !== undefined || this.sim.outcome !== null || this.sim.tick >= crashTick;
  }

  /** Runs the next tick, unless done. Given `sim`, a copy of the playback's own, it goes on with that from now on. */
  step(sim?: Simulation): void {
    if (this.done) return;
    if (sim) this.#sim = Object.assign(sim, { probes: this.sim.probes });
    this.#guarded(this.#advance);
  }

  /** Plays to `tick`, or as far as it goes. */
  playTo(tick = Number.POSITIVE_INFINITY): this {
    while (!this.done && this.tick < tick) this.step();
    return this;
  }

  /** Disposes of its sim. What the playback found can still be read, and so can the state. */
  dispose(): void {
    this.#sim?.dispose();
  }

  /** Plays to `tick`, or as far as it goes, and disposes of its sim. */
  finish(tick?: number): this {
    return disposingAfter(this, () => this.playTo(tick));
  }

  /** Throws what the game threw, if it did. */
  orThrow(): this {
    return this.error ? raise(this.error) : this;
  }

  readonly #advance = (): void => {
    const { sim } = this;
    if (sim.tick !== this.inputs.lastTick) this.#feed(sim);
    if (sim.outcome) {
      this.#checkInvariants(sim);
      return;
    }
    sim.step();
    this.#arrive(sim);
  };

  #arrive(sim: Simulation): void {
    this.#options.onTick?.(sim);
    this.#checkInvariants(sim);
    const { lastTick } = this.inputs;
    if (sim.tick > lastTick || (sim.tick < lastTick && !sim.outcome)) return;
    this.#feed(sim);
    if (sim.posesAtTick > 0) this.#checkInvariants(sim);
  }

  #feed(sim: Simulation): void {
    sim.observers.add(this.#poseObserver);
    const fed = attempt(() => this.inputs.feed(sim));
    sim.observers.delete(this.#poseObserver);
    unwrap(fed);
    this.#options.onFed?.(sim);
  }

  #guarded(work: () => void): void {
    this.error = systemFailureOf(work);
    if (this.error) this.faults.push({ kind: "crash", ...crashReportOf(this.error) });
  }

  #isLookingFor(kind: "nan" | "invariant"): boolean {
    return this.#options.lookFor?.includes(kind) === true && !this.faults.some((fault) => fault.kind === kind);
  }

  #nanProbe(): Probe {
    return {
      leave: (system, state) => {
        const found = this.#isLookingFor("nan") && findNaN(state);
        if (found) this.faults.push({ kind: "nan", tick: state.tick, system, ...found });
      },
    };
  }

  #checkInvariants(sim: Simulation): void {
    if (sim.game.invariants.size === 0 || !this.#isLookingFor("invariant")) return;
    for (const probe of sim.probes) probe.enter?.(INVARIANTS, sim.reader);
    const broken = findBrokenInvariant(sim);
    if (broken) this.faults.push({ kind: "invariant", tick: sim.tick, ...broken });
  }
}

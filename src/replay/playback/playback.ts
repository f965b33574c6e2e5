/**
 * The one way to step through a replay's inputs. A tick's poses and input are given just before the next tick runs,
 * except at the last tick, where they are given on arrival. A recorded crash adds the tick that did not finish.
 */

import type { TicktapeError } from "../../core/index.ts";
import {
  disposingAfter,
  disposingOnFailure,
  type Observer,
  type Probe,
  type SimReader,
  type Simulation,
} from "../../core/internal.ts";
import { attempt, raise, unwrap } from "../../values/internal.ts";
import type { CheckedInputs } from "./checked-inputs.ts";
import { crashReportOf, type PlaybackFault, systemFailureOf } from "./fault.ts";
import { HealthWatch } from "./health.ts";

export interface PlaybackOptions {
  /** Plays on from this sim, which has not been given its tick's poses and input. Default: a new one. */
  readonly sim?: Simulation;
  /** They see what this playback runs, and nothing that others do with the same sim in between. */
  readonly probes?: readonly Probe[];
  /** Looks for every fault, and not only for a crash. Both find the same ones, and `exact` names the writer of a NaN. */
  readonly health?: "quick" | "exact";
  /** Sees the first state and the state after each tick: those that a replay's checks describe. */
  onTick?(sim: SimReader): void;
  /** Set if `onTick` takes the state's hash. */
  readonly isHashed?: boolean;
  /** Sees the sim after each pose. */
  onPosed?(sim: SimReader): void;
  /** Sees the sim once it has been given a tick's poses and input. */
  onFed?(sim: SimReader): void;
}

export class Playback {
  readonly inputs: CheckedInputs;
  /** The first fault of each kind, in the order found. Only a crash ends the playback. */
  readonly faults: PlaybackFault[] = [];
  /** What a system or a pose threw. */
  error: TicktapeError | undefined;
  readonly #options: PlaybackOptions;
  readonly #probes: readonly Probe[];
  readonly #health: HealthWatch | undefined;
  /** Is on the sim only while this playback feeds it, as others may play the same sim in between. */
  readonly #poseObserver: Observer = { posed: () => this.#options.onPosed?.(this.sim) };
  #sim: Simulation | undefined;

  constructor(inputs: CheckedInputs, options: PlaybackOptions = {}) {
    this.inputs = inputs;
    this.#options = options;
    const { sim, probes = [], health } = options;
    const watch = health && new HealthWatch(this.faults);
    this.#health = watch;
    this.#probes = watch && health === "exact" ? [...probes, watch] : probes;
    const start = (): void => {
      this.#guarded(() => {
        this.#sim = sim ?? inputs.begin(this.#probes);
      });
      if (this.hasBegun) this.#guarded(() => this.#arrive(this.sim));
    };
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
    if (sim) this.#sim = sim;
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
      this.#health?.check(sim);
      return;
    }
    sim.step();
    this.#arrive(sim);
  };

  #arrive(sim: Simulation): void {
    this.#options.onTick?.(sim);
    this.#health?.check(sim, this.#options.isHashed);
    const { lastTick } = this.inputs;
    if (sim.tick > lastTick || (sim.tick < lastTick && !sim.outcome)) return;
    this.#feed(sim);
    if (sim.posesAtTick > 0) this.#health?.check(sim);
  }

  #feed(sim: Simulation): void {
    const { onPosed, onFed } = this.#options;
    if (onPosed) sim.observers.add(this.#poseObserver);
    const fed = attempt(() => this.inputs.feed(sim));
    if (onPosed) sim.observers.delete(this.#poseObserver);
    unwrap(fed);
    onFed?.(sim);
  }

  #guarded(work: () => void): void {
    const detach = this.#probes.length > 0 ? this.#sim?.attach(...this.#probes) : undefined;
    const done = attempt(work);
    detach?.();
    this.error = done.ok ? undefined : systemFailureOf(() => raise(done.error));
    if (this.error) this.faults.push({ kind: "crash", ...crashReportOf(this.error) });
  }
}

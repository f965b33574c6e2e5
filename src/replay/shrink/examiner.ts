/** Steps a sim and notes its first failure. It looks when `audit` does: for NaN after each system, at invariants after each tick. */
import type { Probe } from "../../core/sim/run-systems.ts";
import type { Simulation } from "../../core/sim/simulation.ts";
import { type CrashReport, crashReportOf, systemFailureOf } from "../crash.ts";
import type { Script } from "../script.ts";
import { type BrokenInvariant, type FoundNaN, findBrokenInvariant, findNaN } from "../trace/health.ts";

export type Failure =
  | ({ readonly kind: "crash" } & CrashReport)
  | ({ readonly kind: "nan"; readonly tick: number; readonly system: string } & FoundNaN)
  | ({ readonly kind: "invariant"; readonly tick: number } & BrokenInvariant);

/** What probes are told is running while the invariants are. */
export const INVARIANTS = "(invariants)";

export interface Watch {
  readonly probes?: readonly Probe[];
  /** Passes over NaNs and broken invariants, to reach a crash that lies behind them. */
  readonly crashesOnly?: boolean;
  /** Asked before each tick. */
  readonly isOutOfTime?: () => boolean;
}

export class Examiner {
  failure: Failure | undefined;
  readonly #watch: Watch;

  constructor(watch: Watch) {
    this.#watch = watch;
  }

  /** Returns nothing if `setup` throws. */
  begin(start: (probes: readonly Probe[]) => Simulation): Simulation | undefined {
    const { probes = [], crashesOnly } = this.#watch;
    const nanProbe: Probe = {
      leave: (system, state) => {
        const found = this.failure ? undefined : findNaN(state);
        if (found) this.failure = { kind: "nan", tick: state.tick, system, ...found };
      },
    };
    let sim: Simulation | undefined;
    this.#guard(() => {
      sim = start(crashesOnly ? probes : [...probes, nanProbe]);
      this.#checkInvariants(sim);
    });
    return sim;
  }

  step(sim: Simulation): void {
    this.#guard(() => {
      sim.step();
      sim.drainEvents();
      this.#checkInvariants(sim);
    });
  }

  /** Plays until a failure, the end of the run, or `lastTick` and its poses. `atTick` sees each state before its input. */
  play(sim: Simulation, script: Script, lastTick: number, atTick?: () => void): void {
    while (!this.failure && !sim.outcome && !this.#watch.isOutOfTime?.()) {
      atTick?.();
      this.#guard(() => script.feed(sim));
      if (this.failure) return;
      if (sim.tick >= lastTick || sim.outcome) {
        this.#checkInvariants(sim);
        return;
      }
      this.step(sim);
    }
  }

  #guard(work: () => void): void {
    const error = systemFailureOf(work);
    if (error) this.failure ??= { kind: "crash", ...crashReportOf(error) };
  }

  #checkInvariants(sim: Simulation): void {
    if (this.failure || this.#watch.crashesOnly || sim.game.invariants.size === 0) return;
    for (const probe of sim.probes) probe.enter?.(INVARIANTS, sim.state);
    const broken = findBrokenInvariant(sim);
    if (broken) this.failure = { kind: "invariant", tick: sim.tick, ...broken };
  }
}

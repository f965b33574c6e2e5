/**
 * The one rule of health. A run is healthy if no system throws, and neither its first state, its last nor the state
 * after any tick holds a NaN or breaks an invariant. Within a tick, either may come and go.
 */
import type { Probe, SimReader, StateReader } from "../../core/internal.ts";
import type { NaNFault, PlaybackFault } from "./fault.ts";
import { findBrokenInvariant, findNaN, hasFloatsInCollections } from "./find-faults.ts";

/** What probes are told is running while the invariants are. */
export const INVARIANTS = "(invariants)";

/** Follows one run. As one of the sim's probes it also names the system that wrote a NaN, at the cost of a search after each. */
export class HealthWatch implements Probe {
  /** The first of each kind, in the order found. */
  readonly faults: PlaybackFault[];
  /** The write since which the state has held a NaN. */
  #written: NaNFault | undefined;
  /** Whether it searches after each system, beside which a hash would save nothing. */
  #isProbing = false;
  #hasFloatsInCollections: boolean | undefined;

  constructor(faults: PlaybackFault[] = []) {
    this.faults = faults;
  }

  leave(system: string, state: StateReader): void {
    if (this.#has("nan")) return;
    this.#isProbing = true;
    const found = findNaN(state);
    this.#written = found && (this.#written ?? { kind: "nan", tick: state.tick, system, ...found });
  }

  /** For each of those states. `isHashed` says that the caller has taken this state's hash already. */
  check(sim: SimReader, isHashed = false): void {
    if (!this.#has("nan")) this.#checkForNaN(sim, isHashed);
    if (sim.game.invariants.size > 0 && !this.#has("invariant")) this.#checkInvariants(sim);
  }

  #checkForNaN(sim: SimReader, isHashed: boolean): void {
    const state = sim.reader;
    this.#hasFloatsInCollections ??= hasFloatsInCollections(sim);
    // The hash meets every new value. A search is quicker, except that it cannot pass over a collection that has not changed.
    const asksHash = !this.#isProbing && (isHashed || this.#hasFloatsInCollections);
    if (asksHash && !isHashed) state.digest();
    const found = (!asksHash || state.mayHoldNaN) && findNaN(state);
    if (found) this.faults.push(this.#written ?? { kind: "nan", tick: state.tick, ...found });
  }

  #checkInvariants(sim: SimReader): void {
    for (const probe of [...sim.game.probes, ...sim.probes]) probe.enter?.(INVARIANTS, sim.reader);
    const broken = findBrokenInvariant(sim);
    if (broken) this.faults.push({ kind: "invariant", tick: sim.tick, ...broken });
  }

  #has(kind: PlaybackFault["kind"]): boolean {
    return this.faults.length > 0 && this.faults.some((fault) => fault.kind === kind);
  }
}

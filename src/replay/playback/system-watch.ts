/** The one way to take the state after each system: for traces, for the viewer's list of changes, and for a match's desyncs. */
import { type Probe, type StateReader, toHex } from "../../core/internal.ts";
import { INVARIANTS } from "./health.ts";

/** Stands for the engine, which applies input and moves the clocks before the first system. */
export const PRE_ADVANCE = "pre_advance";

/** A system that changed the state. */
export interface SystemHash {
  readonly system: string;
  /** How many systems had run by then. */
  readonly order: number;
  readonly hash: string;
}

/** Its first result is `pre_advance`, the state that the systems began with. A system that changes nothing has none. */
export class SystemWatch implements Probe {
  readonly #onResult: (result: SystemHash, state: StateReader) => void;
  #order = 0;
  #hash: string | undefined;

  constructor(onResult: (result: SystemHash, state: StateReader) => void) {
    this.#onResult = onResult;
  }

  enter(system: string, state: StateReader): void {
    if (this.#order === 0 && system !== INVARIANTS) this.leave(PRE_ADVANCE, state);
  }

  leave(system: string, state: StateReader): void {
    const [order, before] = [this.#order++, this.#hash];
    this.#hash = toHex(state.digest());
    if (this.#hash !== before) this.#onResult({ system, order, hash: this.#hash }, state);
  }

  /** Call it before it watches another tick. */
  reset(): void {
    this.#order = 0;
    this.#hash = undefined;
  }
}

/**
 * Keeps a greedy player from stalling. Once progress has stood still for too long, danger counts for less, and of
 * the choices that do not lose it takes the one whose result it has met least often.
 */
import type { Rng } from "../../core/index.ts";

export interface Option {
  readonly value: number;
  /** It lost in no sample. */
  readonly isSafe: boolean;
  readonly wins: boolean;
}

export class Plateau {
  readonly #patience: number;
  /** How often a result of each value has been chosen since progress last rose. */
  readonly #visits = new Map<number, number>();
  #best = Number.NEGATIVE_INFINITY;
  #stalled = 0;

  constructor(patience: number) {
    this.#patience = patience;
  }

  /** From 1 towards 0. It halves in steps, so that between them equal results keep equal values. */
  get caution(): number {
    return 1 / (1 << Math.min(Math.floor(this.#stalled / this.#patience), 20));
  }

  note(progress: number): void {
    this.#stalled++;
    if (progress <= this.#best) return;
    this.#best = progress;
    this.#stalled = 0;
    this.#visits.clear();
  }

  /** Ties are broken by `rng`, so that it cannot circle between equal choices. */
  choose<T extends Option>(options: readonly T[], rng: Rng): T {
    const visitsOf = ({ value }: Option): number => this.#visits.get(value) ?? 0;
    const safe = options.filter(({ isSafe }) => isSafe);
    const explores = this.#stalled >= this.#patience && safe.length > 0 && !options.some(({ wins }) => wins);
    const best = highest(explores ? highest(safe, (option) => -visitsOf(option)) : options, ({ value }) => value);
    const chosen = best.length === 1 ? best[0] : rng.pick(best);
    this.#visits.set(chosen.value, visitsOf(chosen) + 1);
    return chosen;
  }
}

function highest<T>(items: readonly T[], measure: (item: T) => number): T[] {
  const top = items.reduce((most, item) => Math.max(most, measure(item)), Number.NEGATIVE_INFINITY);
  return items.filter((item) => measure(item) === top);
}

/** How long each system took in each tick. The clock runs only while a system does, so no hash or other tool is counted. */
import type { Game } from "../../core/index.ts";
import type { Probe, StateReader } from "../../core/internal.ts";
import { cached } from "../../values/internal.ts";

const SLOWEST_TICKS = 10;

export interface SystemProfile {
  readonly system: string;
  readonly totalMs: number;
  /** Its longest time in one tick, and that tick. */
  readonly worstMs: number;
  readonly worstTick: number;
}

export interface SlowTick {
  readonly tick: number;
  /** Of all its systems together. */
  readonly ms: number;
  /** The one that took the longest. */
  readonly system: string;
  readonly systemMs: number;
}

export interface Profile {
  /** The costliest first. */
  readonly systems: readonly SystemProfile[];
  /** The slowest first. */
  readonly slowest: readonly SlowTick[];
}

/** Times one play of the ticks `from` to `to`. It must be the sim's only probe with a `leave`, and its last. */
export class SystemTimes implements Probe {
  /** Milliseconds, by the tick less `from`. */
  readonly #bySystem = new Map<string, Float32Array>();
  /** The steps in which the engine looks after externals. */
  readonly #ours: ReadonlySet<string>;
  readonly #from: number;
  readonly #length: number;
  readonly #now: () => number;
  #began = 0;

  /** `now` gives milliseconds. */
  constructor({ externals }: Game, from: number, to: number, now: () => number) {
    this.#ours = new Set(externals.flatMap(({ name }) => [`before ${name}`, `observe ${name}`]));
    this.#from = from;
    this.#length = to - from + 1;
    this.#now = now;
  }

  enter(): void {
    this.#began = this.#now();
  }

  leave(system: string, { tick }: StateReader): void {
    const ms = this.#now() - this.#began;
    const at = tick - this.#from;
    if (at < 0 || at >= this.#length || this.#ours.has(system)) return;
    cached(this.#bySystem, system, () => new Float32Array(this.#length))[at] += ms;
  }

  /**
   * Keeps the lesser of each time here and in another play of the same ticks. Compiling, collecting garbage and a busy
   * machine fall on other ticks each time, and work that the game does is there in every play.
   */
  keepLeast(other: SystemTimes): this {
    for (const [system, times] of this.#bySystem) {
      const others = other.#bySystem.get(system) ?? times;
      for (let at = 0; at < times.length; at++) times[at] = Math.min(times[at], others[at]);
    }
    return this;
  }

  /** The milliseconds of all systems together, by the tick less `from`. */
  tickTimes(): Float32Array {
    const sums = new Float32Array(this.#length);
    for (const times of this.#bySystem.values()) for (let at = 0; at < sums.length; at++) sums[at] += times[at];
    return sums;
  }

  /** The systems that took any time in one tick, the slowest first. */
  systemsAt(tick: number): { system: string; ms: number }[] {
    const all = [...this.#bySystem].map(([system, times]) => ({ system, ms: times[tick - this.#from] }));
    return all.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms);
  }

  profile(): Profile {
    const systems = [...this.#bySystem].map(([system, times]): SystemProfile => {
      const worstMs = times.reduce((worst, ms) => Math.max(worst, ms));
      const totalMs = times.reduce((sum, ms) => sum + ms);
      return { system, totalMs, worstMs, worstTick: this.#from + times.indexOf(worstMs) };
    });
    const sums = this.tickTimes();
    const ranked = [...sums.keys()].filter((at) => sums[at] > 0).sort((a, b) => sums[b] - sums[a]);
    const slowest = ranked.slice(0, SLOWEST_TICKS).map((at): SlowTick => {
      const [{ system, ms: systemMs }] = this.systemsAt(this.#from + at);
      return { tick: this.#from + at, ms: sums[at], system, systemMs };
    });
    return { systems: systems.sort((a, b) => b.totalMs - a.totalMs), slowest };
  }
}

/** Evenly spaced checkpoints of one run. When there are too many, or they are too large, every other one goes. */
import type { Checkpoint } from "../../core/index.ts";
import type { Simulation } from "../../core/internal.ts";

const MAX_CHECKPOINTS = 512;
const MAX_BYTES = 64 * 1024 * 1024;
const FIRST_SPACING = 16;

export class Checkpoints {
  #kept: { readonly checkpoint: Checkpoint; readonly bytes: number }[] = [];
  #spacing = FIRST_SPACING;
  readonly #firstTick: number;

  constructor(sim: Simulation) {
    this.#firstTick = sim.tick;
    this.offer(sim);
  }

  /** Call at every tick, in order. */
  offer(sim: Simulation): void {
    if ((sim.tick - this.#firstTick) % this.#spacing !== 0) return;
    this.#kept.push({ checkpoint: sim.checkpoint(), bytes: estimateBytes(sim) });
    while (this.#kept.length > MAX_CHECKPOINTS || (this.#kept.length > 2 && this.#bytes > MAX_BYTES)) {
      this.#spacing *= 2;
      this.#kept = this.#kept.filter((_, index) => index % 2 === 0);
    }
  }

  atOrBefore(tick: number): Checkpoint {
    const index = Math.floor((tick - this.#firstTick) / this.#spacing);
    return this.#kept[Math.min(index, this.#kept.length - 1)].checkpoint;
  }

  get #bytes(): number {
    return this.#kept.reduce((sum, { bytes }) => sum + bytes, 0);
  }
}

/** Eight bytes a cell. Strings and json values are shared with the sim, and not counted. */
function estimateBytes({ reader, entities }: Simulation): number {
  return (
    8 *
    [entities.alive, ...reader.groups].reduce(
      (cells, group) => cells + group.members().length * (group.columns.length + 1),
      0,
    )
  );
}

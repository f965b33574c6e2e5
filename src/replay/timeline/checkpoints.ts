/** Evenly spaced checkpoints of one run. When there are too many, or they are too large, every other one goes. */
import type { Checkpoint } from "../../core/index.ts";
import type { SimReader, Simulation } from "../../core/internal.ts";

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

/** Eight bytes a cell, and all that is held of each external. Strings and json values in cells are shared with the sim. */
export function estimateBytes({ reader, entities, externals }: SimReader): number {
  let bytes = bytesIn(externals.parts.map((part) => part.capture()));
  for (const group of [entities.alive, ...reader.groups])
    bytes += 8 * group.members().length * (group.columns.length + 1);
  return bytes;
}

function bytesIn(data: unknown): number {
  if (ArrayBuffer.isView(data)) return data.byteLength;
  if (typeof data === "string") return 8 + data.length;
  if (typeof data !== "object" || data === null) return 8;
  return Object.values(data).reduce<number>((sum, item) => sum + bytesIn(item), 8);
}

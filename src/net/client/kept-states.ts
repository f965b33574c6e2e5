/** The states that a confirmed run has been in: those of its latest ticks, and those that ended its latest blocks. */
import type { SimReader, StateImage } from "../../core/internal.ts";

/** A mismatch is heard of a block and about a round trip after its tick. */
const TICKS_IN_BLOCKS = 6;
const MOST_TICKS = 90;
/** For a mismatch that is reported later than that, as from a player who was cut off. */
const BLOCKS = 12;

export class KeptStates {
  readonly #blockTicks: number;
  #ticks: StateImage[] = [];
  #blocks: StateImage[] = [];

  constructor(blockTicks: number) {
    this.#blockTicks = blockTicks;
  }

  /** The latest that ends a block or the run. */
  get lastBlockEnd(): StateImage | undefined {
    return this.#blocks.at(-1);
  }

  keep(sim: SimReader): void {
    keepIn(this.#ticks, Math.min(TICKS_IN_BLOCKS * this.#blockTicks, MOST_TICKS), sim);
    if (this.#endsBlock(sim.tick) || sim.outcome) keepIn(this.#blocks, BLOCKS, sim);
  }

  clear(): void {
    this.#ticks = [];
    this.#blocks = [];
  }

  at(tick: number): StateImage | undefined {
    return this.#latest((image) => image.tick === tick);
  }

  before(tick: number): StateImage | undefined {
    return this.#latest((image) => image.tick < tick);
  }

  /** The state in which the run ended the block of `tick`. */
  blockEndOf(tick: number): StateImage | undefined {
    const lastTick = (Math.floor(tick / this.#blockTicks) + 1) * this.#blockTicks - 1;
    return this.#blocks.find((image) => image.tick >= tick && image.tick <= lastTick);
  }

  #latest(fits: (image: StateImage) => boolean): StateImage | undefined {
    return this.#ticks.findLast(fits) ?? this.#blocks.findLast(fits);
  }

  #endsBlock(tick: number): boolean {
    return (tick + 1) % this.#blockTicks === 0;
  }
}

function keepIn(images: StateImage[], most: number, sim: SimReader): void {
  images.push(sim.capture(images.length >= most ? images.shift() : undefined));
}

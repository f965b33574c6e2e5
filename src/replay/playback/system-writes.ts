/** The writes of a watched tick, system by system, as JSON of a bounded size. */
import { type Probe, type StateReader, type Write, WriteWatch } from "../../core/internal.ts";

/** Of one system. A crowded one must not use up what those after it need. */
const MAX_WRITES = 10_000;
const MAX_CHARACTERS = 2_000_000;

export type Place = Pick<Write, "kind" | "entity" | "path">;

export interface SystemWrites {
  readonly system: string;
  /** As in a `SystemHash`. */
  readonly order: number;
  /** `by` is an index in `stacks`. */
  readonly writes: (Pick<Write, keyof Place | "was" | "now"> & { readonly by?: number })[];
  /** They hold this machine's paths. */
  readonly stacks: string[];
  /** Set if the system went on to write more than these. */
  isCut?: true;
}

/** The options of one traced playback that watches this tick, if one is given, writes included. */
export function watchingWrites(watch: number | undefined): { watch?: number; writes?: SystemWritesWatch } {
  return watch === undefined ? {} : { watch, writes: new SystemWritesWatch() };
}

export class SystemWritesWatch implements Probe {
  readonly systems: SystemWrites[] = [];
  readonly #stackIndices = new Map<string, number>();
  #watch: WriteWatch | undefined;
  #characters = 0;

  enter(system: string, state: StateReader): void {
    this.#watch ??= new WriteWatch(state.game, [{}], (spell) => this.#keep(spell));
    this.systems.push({ system, order: this.systems.length + 1, writes: [], stacks: [] });
    this.#stackIndices.clear();
    this.#characters = 0;
    this.#watch.enter(system, state);
  }

  leave(): void {
    this.#watch?.leave();
  }

  #keep(spell: () => Write): void {
    const current = this.systems[this.systems.length - 1];
    if (current.writes.length === MAX_WRITES || this.#characters > MAX_CHARACTERS) {
      current.isCut = true;
      // The rest of the system runs at full speed, and the next one gets a new watch.
      const watch = this.#watch;
      this.#watch = undefined;
      watch?.leave();
      return;
    }
    const { tick: _, system: __, stack, ...write } = spell();
    this.#characters += JSON.stringify(write).length;
    if (stack && !this.#stackIndices.has(stack)) this.#stackIndices.set(stack, current.stacks.push(stack) - 1);
    current.writes.push({ ...write, by: stack ? this.#stackIndices.get(stack) : undefined });
  }
}

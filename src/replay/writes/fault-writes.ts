/** The writes behind a NaN or a broken invariant, found by playing up to its tick again. */
import { type Probe, type StateReader, type Write, WriteWatch } from "../../core/internal.ts";
import { unlessThrows } from "../../values/internal.ts";
import type { CheckedInputs } from "../playback/checked-inputs.ts";
import type { NaNFault, PlaybackFault } from "../playback/fault.ts";
import { INVARIANTS } from "../playback/health.ts";
import { Playback } from "../playback/playback.ts";
import type { Place } from "../playback/system-writes.ts";
import { isWithin } from "./places.ts";
import { Reads } from "./reads.ts";

const LISTED_WRITES = 5;
/** How often an invariant is asked in the middle of one system. It may read the whole world each time. */
const MAX_QUESTIONS = 500;
const MAX_ENTITIES_READ = 200_000;
/** So many NaNs will not all be mended. */
const MAX_HOLDERS = 500;

export interface FaultWrites {
  readonly system?: string;
  /** For a NaN, the write that made it. For an invariant, that system's to what it read, the likeliest first. */
  readonly writes: readonly Write[];
  readonly total: number;
}

type InvariantFault = Extract<PlaybackFault, { kind: "invariant" }>;

type Notice = [spell: () => Write, place: Place];

interface Search extends Required<Probe> {
  readonly found: FaultWrites | undefined;
}

/** Nothing, unless the run has the very same fault again. */
export function writesBehind(fault: NaNFault | InvariantFault, inputs: CheckedInputs): FaultWrites | undefined {
  const search: Search = fault.kind === "nan" ? new NaNSearch(fault) : new InvariantSearch(fault.name);
  let run: Playback | undefined;
  const foundAgain = (): PlaybackFault | undefined => run?.faults.find(({ kind }) => kind === fault.kind);
  // A pose shows only after the next tick.
  const isOn = (system: string, { tick }: StateReader): boolean =>
    tick >= fault.tick - 1 && system !== INVARIANTS && !foundAgain();
  const probe: Probe = {
    enter: (system, state) => isOn(system, state) && search.enter(system, state),
    leave: (system, state) => isOn(system, state) && search.leave(system, state),
  };
  run = new Playback(inputs, { probes: [probe], health: fault.kind === "nan" ? "exact" : "quick" });
  run.finish(fault.tick + 1);
  const again = Object.entries(foundAgain() ?? { kind: undefined });
  return again.every(([key, value]) => fault[key as keyof typeof fault] === value) ? search.found : undefined;
}

/** Keeps the write since which the state has held a NaN. Those that follow may only have spread it. */
class NaNSearch implements Search {
  found: FaultWrites | undefined;
  readonly #fault: NaNFault;
  #holders: Write[] = [];
  #watch: WriteWatch | undefined;

  constructor(fault: NaNFault) {
    this.#fault = fault;
  }

  enter(system: string, state: StateReader): void {
    this.#watch ??= new WriteWatch(state.game, [{}], (spell) => this.#see(spell));
    if (system === this.#fault.system && state.tick === this.#fault.tick) this.#watch.enter(system, state);
  }

  leave(): void {
    this.#watch?.leave();
  }

  #see(spell: () => Write): void {
    if (this.#holders.length > MAX_HOLDERS) return;
    const write = spell();
    if (JSON.stringify([write.now]).includes('{"$":"NaN"}')) {
      if (this.#holders.push(write) === 1) this.found = { system: write.system, writes: [write], total: 1 };
      return;
    }
    this.#holders = this.#holders.filter((holder) => !isWithin(holder, write));
    if (this.#holders.length === 0) this.found = undefined;
  }
}

/** An invariant may lapse and recover within a tick, so the system to blame is the last to break it. */
class InvariantSearch implements Search {
  found: FaultWrites | undefined;
  readonly #name: string;
  #watch: WriteWatch | undefined;
  /** The rest is about the running system. */
  #reads = new Reads();
  #holds: () => boolean = () => true;
  #hasHeld = false;
  #isHolding = false;
  #questions = 0;
  #writes: Notice[] = [];
  /** The index of the write after which it was last seen to turn false. */
  #turning = -1;

  constructor(name: string) {
    this.#name = name;
  }

  enter(system: string, state: StateReader): void {
    const { game } = state;
    const invariant = game.invariants.get(this.#name);
    const reads = new Reads();
    this.#holds = () =>
      unlessThrows(() => state.readWith((context) => invariant?.(reads.through(context, game)))) === true;
    [this.#reads, this.#writes, this.#questions, this.#turning] = [reads, [], 0, -1];
    this.#hasHeld = this.#isHolding = this.#holds();
    if (!this.#hasHeld) return;
    this.found = undefined;
    this.#watch ??= new WriteWatch(game, [{}], (spell, place) => this.#see([spell, place]));
    this.#watch.enter(system, state);
  }

  leave(system: string): void {
    this.#watch?.leave();
    if (this.#holds()) this.found = undefined;
    else if (this.#hasHeld) {
      const turning = this.#turning < 0 ? [] : this.#writes.splice(this.#turning, 1);
      const read = [...turning, ...this.#writes.filter(([, place]) => this.#reads.has(place))];
      this.found = { system, writes: read.slice(0, LISTED_WRITES).map(([spell]) => spell()), total: read.length };
    }
  }

  #see(write: Notice): void {
    const index = this.#writes.push(write) - 1;
    const allowed = Math.min(MAX_QUESTIONS, MAX_ENTITIES_READ / this.#reads.size);
    if (this.#questions >= allowed || !this.#reads.has(write[1])) return;
    this.#questions++;
    const holds = this.#holds();
    if (this.#isHolding && !holds) this.#turning = index;
    this.#isHolding = holds;
  }
}

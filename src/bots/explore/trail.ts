/**
 * The states that the search keeps, as a tree of inputs, and the one sim that goes back to them. A state gets a checkpoint
 * only when it is tried from. Without one it is reached by playing on from an earlier state, or from the start.
 */
import type { Checkpoint, Game } from "../../core/index.ts";
import { type CheckedAction, type Pose, type SimReader, type Simulation, whyUnsavable } from "../../core/internal.ts";
import type { ReplayInputs } from "../../replay/index.ts";
import {
  estimateBytes,
  giveAction,
  inStreamOrder,
  Playback,
  type Reached,
  type RestartableInputs,
  timedAction,
  upTo,
} from "../../replay/internal.ts";
import type { Style } from "./moves.ts";

const MAX_CHECKPOINT_BYTES = 64 * 1024 * 1024;
/** What a checkpoint takes for each component or resource, beside its cells. */
const BYTES_PER_TABLE = 600;

export interface Given {
  readonly tick: number;
  readonly action: CheckedAction | Pose;
}

export interface Start {
  readonly inputs: ReplayInputs;
  readonly checked: RestartableInputs;
  /** The same for starts whose states can be compared: those with one seed, config and start state. */
  readonly world: number;
  /** The search leaves its inputs alone up to this tick. */
  readonly keepFrom: number;
}

/** A state before its tick's input. */
export interface Stop {
  readonly start: Start;
  /** Absent at the start itself. */
  readonly parent?: Stop;
  /** What was given since the parent. */
  readonly given: readonly Given[];
  readonly tick: number;
  readonly level: string | null;
  readonly reached: Reached;
  /** How many levels the run has entered, and how many parts of the goal hold. */
  readonly stage: number;
  /** Absent along a recorded run. */
  readonly style?: Style;
}

export class Trail {
  readonly canSave: boolean;
  /** How many have been played, on the way back to states too. */
  ticks = 0;
  #sim: Simulation | undefined;
  /** The one used longest ago comes first. */
  readonly #checkpoints = new Map<Stop, { readonly checkpoint: Checkpoint; readonly bytes: number }>();
  #bytes = 0;

  constructor(game: Game) {
    this.canSave = !whyUnsavable(game);
  }

  dispose(): void {
    this.#sim?.dispose();
  }

  /** Throws if `setup` does. */
  begin({ checked }: Start): Simulation {
    if (this.#sim) checked.restart(this.#sim);
    else this.#sim = checked.begin();
    return this.#sim;
  }

  /** Gives nothing if the same inputs no longer lead there, as in a game with a hidden input. */
  goTo(stop: Stop): Simulation | undefined {
    const way = wayTo(stop, (earlier) => this.#checkpoints.has(earlier));
    const kept = this.#checkpoints.get(way.from);
    const sim = kept ? (this.#sim as Simulation) : this.begin(stop.start);
    if (kept) {
      sim.rewind(kept.checkpoint);
      this.#checkpoints.delete(way.from);
      this.#checkpoints.set(way.from, kept);
    }
    if (way.from !== stop) {
      this.ticks += stop.tick - sim.tick;
      const inputAt = scripted(way.given);
      const feed = (): void => {
        for (const action of inputAt(sim)) if (!sim.outcome) giveAction(sim, action);
      };
      const inputs = { ...upTo(stop.start.checked, stop.tick), feed };
      if (new Playback(inputs, { sim }).playTo().error || sim.outcome) return undefined;
    }
    sim.drainEvents();
    if (this.canSave && !this.#checkpoints.has(stop)) this.#keep(stop, sim);
    return sim;
  }

  #keep(stop: Stop, sim: Simulation): void {
    const checkpoint = sim.checkpoint();
    const bytes = estimateBytes(sim) + BYTES_PER_TABLE * sim.entities.groups.length;
    this.#checkpoints.set(stop, { checkpoint, bytes });
    this.#bytes += bytes;
    if (this.#bytes <= MAX_CHECKPOINT_BYTES) return;
    for (const [oldest, kept] of this.#checkpoints) {
      if (this.#bytes <= 0.75 * MAX_CHECKPOINT_BYTES || oldest === stop) break;
      this.#checkpoints.delete(oldest);
      this.#bytes -= kept.bytes;
    }
  }
}

/** Gives each tick its actions, for ticks that come in order. */
export function scripted(given: readonly Given[]): (sim: SimReader) => Given["action"][] {
  let next = 0;
  return ({ tick }) => {
    const start = next;
    while (given[next]?.tick === tick) next++;
    return given.slice(start, next).map(({ action }) => action);
  };
}

/** Where the way to a state leaves its start's own inputs. */
export function lastRecorded(stop: Stop): Stop {
  return wayTo(stop, ({ style }) => style === undefined).from;
}

/** The whole run that leads to a state. */
export function inputsTo(stop: Stop): ReplayInputs {
  const { inputs, checked } = stop.start;
  const actions = wayTo(stop, () => false).given.map(({ tick, action }) => timedAction(tick, action));
  return { ...inputs, length: stop.tick - checked.firstTick, actions: inStreamOrder(actions), crash: null };
}

/** From the latest state on the way that passes `test`, or else from the start. */
export function wayTo(stop: Stop, test: (earlier: Stop) => boolean): { from: Stop; given: Given[] } {
  const legs: (readonly Given[])[] = [];
  let from = stop;
  for (; from.parent && !test(from); from = from.parent) legs.push(from.given);
  return { from, given: legs.reverse().flat() };
}

/**
 * Holds the smallest failing run so far, and tries others. A trial starts at the last checkpoint before its first change,
 * or at the first tick if there is none.
 */
import type { Checkpoint, Game } from "../../core/index.ts";
import { disposingOnFailure, type Simulation, whyUnsavable } from "../../core/internal.ts";
import type { TimedAction } from "../../replay/index.ts";
import {
  checkInputs,
  firstTickOf,
  inStreamOrder,
  NOTHING_REACHED,
  type PlaybackFault,
  type Reached,
  type RestartableInputs,
  reachedAfter,
  upTo,
} from "../../replay/internal.ts";
import { unwrap } from "../../values/internal.ts";
import { cutAtFault, type FailingRun, type FaultSearch, playToFault } from "./failing-run.ts";

const CHECKPOINTS = 32;
const MIN_SPACING = 16;

export interface ShrinkOptions extends FaultSearch {
  /** Faults with the same signature are the same fault. */
  readonly signatureOf: (fault: PlaybackFault) => string;
  /** The actions before this tick, and its poses, stay as they are. */
  readonly keepUntil?: number;
}

interface Kept {
  readonly checkpoint: Checkpoint;
  readonly reached: Reached;
}

export class ShrinkTrials {
  readonly game: Game;
  readonly firstTick: number;
  best: FailingRun;
  readonly #options: ShrinkOptions;
  readonly #original: FailingRun;
  readonly #inputs: RestartableInputs;
  /** Absent if the run fails before any input. */
  readonly #sim: Simulation | undefined;
  /** Along the best run, each from before its tick's input. A game that cannot be saved has none. */
  #checkpoints: Kept[] = [];
  readonly #fixed: readonly TimedAction[];

  constructor(game: Game, run: FailingRun, options: ShrinkOptions) {
    this.game = game;
    const { keepUntil = -1 } = options;
    this.firstTick = Math.max(firstTickOf(run.inputs), keepUntil);
    this.#fixed = run.inputs.actions.filter(
      ({ tick, type }) => tick < keepUntil || (tick === keepUntil && type === "pose"),
    );
    this.best = run;
    this.#original = run;
    this.#options = options;
    this.#inputs = unwrap(checkInputs(game, run.inputs));
    // Without its first tick's actions, which the trials choose.
    const start = playToFault({ ...upTo(this.#inputs, this.#inputs.firstTick), feed() {} }, options);
    this.#sim = start.faults.length === 0 ? start.sim : undefined;
    if (!this.#sim) start.dispose();
    else if (!whyUnsavable(game))
      disposingOnFailure(this.#sim, (sim) =>
        this.#checkpoints.push({ reached: reachedAfter(NOTHING_REACHED, sim), checkpoint: sim.checkpoint() }),
      );
  }

  dispose(): void {
    this.#sim?.dispose();
  }

  get actions(): readonly TimedAction[] {
    return this.#fixed.length === 0 ? this.best.inputs.actions : this.best.inputs.actions.slice(this.#fixed.length);
  }

  get isOutOfTime(): boolean {
    return this.#options.isOutOfTime?.() ?? false;
  }

  /** Keeps these actions if they fail in the same way. Only fewer actions may take longer about it. */
  try(candidate: readonly TimedAction[]): boolean {
    const sim = this.#sim;
    if (!sim || this.isOutOfTime) return false;
    const actions = inStreamOrder([...this.#fixed, ...candidate]);
    const inputs = { ...this.best.inputs, actions };
    // They only feed the sim, so their start need not be read again.
    const checked = checkInputs(this.game, { ...inputs, start: null, level: null, config: {} });
    if (!checked.ok) return false;

    const changedAt = firstChange(this.best.inputs.actions, actions);
    const checkpoints = this.#checkpoints.filter(({ checkpoint }) => checkpoint.tick <= changedAt);
    const spacing = Math.max(MIN_SPACING, Math.ceil(inputs.length / CHECKPOINTS));
    const { goal, signatureOf } = this.#options;
    let reached = checkpoints.at(-1)?.reached ?? NOTHING_REACHED;
    let isMet = false;
    if (checkpoints.length > 0) {
      sim.rewind(checkpoints[checkpoints.length - 1].checkpoint);
      sim.journal.clear();
    } else this.#inputs.restart(sim);
    const inputsToTry = upTo(checked.value, this.#lastTickFor(candidate));
    const run = playToFault(inputsToTry, this.#options, sim, () => {
      if (goal) reached = reachedAfter(reached, sim);
      isMet = goal?.(reached, sim) ?? false;
      const last = checkpoints.at(-1)?.checkpoint;
      // The last tick has been given its input already.
      if (last && sim.tick >= last.tick + spacing && sim.tick < inputsToTry.lastTick && !sim.outcome)
        checkpoints.push({ checkpoint: sim.checkpoint(), reached });
      return isMet ? { ...this.#original.fault, tick: sim.tick } : undefined;
    });

    const failing = cutAtFault(inputs, run);
    if (!failing || (goal ? !isMet : signatureOf(failing.fault) !== signatureOf(this.#original.fault))) return false;
    this.best = failing;
    this.#checkpoints = checkpoints;
    return true;
  }

  #lastTickFor(actions: readonly TimedAction[]): number {
    const { fault, inputs } = this.best;
    if (actions.length >= this.actions.length) return fault.tick;
    return Math.min(this.#original.fault.tick, fault.tick + inputs.length + MIN_SPACING);
  }
}

function firstChange(before: readonly TimedAction[], after: readonly TimedAction[]): number {
  let index = 0;
  while (index < before.length && before[index] === after[index]) index++;
  return Math.min(before[index]?.tick ?? Number.POSITIVE_INFINITY, after[index]?.tick ?? Number.POSITIVE_INFINITY);
}

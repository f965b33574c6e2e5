/** Holds the smallest failing run so far, and tries others. A trial starts at the last checkpoint before its first change. */
import type { Game } from "../../core/declare/game.ts";
import { unwrap } from "../../core/failure.ts";
import type { Checkpoint } from "../../core/sim/sim-api.ts";
import type { Simulation } from "../../core/sim/simulation.ts";
import { firstTickOf, inStreamOrder, type TimedAction } from "../replay.ts";
import { readScript } from "../script.ts";
import { Examiner, type Failure, type Watch } from "./examiner.ts";
import { cutAt, type FailingRun } from "./failing-run.ts";

const CHECKPOINTS = 32;
const MIN_SPACING = 16;

export interface ShrinkOptions extends Watch {
  /** Failures with the same signature are the same failure. */
  readonly signatureOf: (failure: Failure) => string;
}

export class Search {
  readonly game: Game;
  readonly firstTick: number;
  best: FailingRun;
  readonly #options: ShrinkOptions;
  readonly #original: FailingRun;
  readonly #examiner: Examiner;
  readonly #sim: Simulation | undefined;
  /** Along the best run, each from before its tick's input. There are none if it fails before any input. */
  #checkpoints: Checkpoint[];

  constructor(game: Game, run: FailingRun, options: ShrinkOptions) {
    this.game = game;
    this.firstTick = firstTickOf(run.inputs);
    this.best = run;
    this.#original = run;
    this.#options = options;
    this.#examiner = new Examiner(options);
    this.#sim = this.#examiner.begin(unwrap(readScript(game, run.inputs)).begin);
    this.#checkpoints = this.#sim && !this.#examiner.failure ? [this.#sim.checkpoint()] : [];
  }

  get actions(): readonly TimedAction[] {
    return this.best.inputs.actions;
  }

  get isOutOfTime(): boolean {
    return this.#options.isOutOfTime?.() ?? false;
  }

  /** Keeps these actions if they fail in the same way. Only fewer actions may take longer about it. */
  try(candidate: readonly TimedAction[]): boolean {
    const sim = this.#sim;
    if (!sim || this.#checkpoints.length === 0 || this.isOutOfTime) return false;
    const actions = inStreamOrder(candidate);
    const inputs = { ...this.best.inputs, actions };
    // The script only feeds the sim, so its start need not be read again.
    const script = readScript(this.game, { ...inputs, start: null, level: null, config: {} });
    if (!script.ok) return false;

    const changedAt = firstChange(this.actions, actions);
    const checkpoints = this.#checkpoints.filter(({ tick }) => tick <= changedAt);
    const spacing = Math.max(MIN_SPACING, Math.ceil(inputs.length / CHECKPOINTS));
    sim.rewind(checkpoints[checkpoints.length - 1]);
    this.#examiner.failure = undefined;
    this.#examiner.play(sim, script.value, this.#lastTickFor(actions), () => {
      if (sim.tick >= checkpoints[checkpoints.length - 1].tick + spacing) checkpoints.push(sim.checkpoint());
    });

    const { failure } = this.#examiner;
    const { signatureOf } = this.#options;
    if (!failure || signatureOf(failure) !== signatureOf(this.#original.failure)) return false;
    this.best = cutAt(inputs, failure, sim);
    this.#checkpoints = checkpoints;
    return true;
  }

  #lastTickFor(actions: readonly TimedAction[]): number {
    const { failure, inputs } = this.best;
    if (actions.length >= this.actions.length) return failure.tick;
    return Math.min(this.#original.failure.tick, failure.tick + inputs.length + MIN_SPACING);
  }
}

function firstChange(before: readonly TimedAction[], after: readonly TimedAction[]): number {
  let index = 0;
  while (index < before.length && before[index] === after[index]) index++;
  return Math.min(before[index]?.tick ?? Number.POSITIVE_INFINITY, after[index]?.tick ?? Number.POSITIVE_INFINITY);
}

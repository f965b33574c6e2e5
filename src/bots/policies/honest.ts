/** A careful player who knows the rules and no secrets: it tries each choice in a few worlds that it might be in. */

import type { Weights } from "../../core/index.ts";
import { checkWeights, internalsOf, type Simulation, type StateImage } from "../../core/internal.ts";
import { systemFailureOf } from "../../replay/internal.ts";
import { expectInteger, expectObject, refuse } from "../../values/internal.ts";
import { botOf, type Choice, choicesOf, evaluate, play, scoreOf } from "./choices.ts";
import { Plateau } from "./plateau.ts";
import type { BotPolicy, Turn } from "./turn.ts";

export interface HonestOptions {
  /** K: how many determinizations each choice is tried in. Default 5. */
  readonly samples?: number;
  /** How many decisions it looks ahead, from 1 to 8. The cost is the choices to this power. Default 1. */
  readonly depth?: number;
  /** Replaces some of the game's weights. */
  readonly weights?: Weights;
  /** From -1, which judges a choice by its worst sample, to 1, by its best. Default 0: by their mean. */
  readonly risk?: number;
  /** How many decisions without progress make a plateau. Default 20. */
  readonly patience?: number;
}

/** Beyond any evaluation. A loss weighs more, so that it gambles for a win only at better than three to one. */
const WIN = 1e9;
const LOSS = -3e9;
/** Each further decision before an ending takes this much off it: win sooner, and lose later. */
const DELAY = 0.999;
/** A choice that crashes the game is taken, so that the bug is reported and not played around. */
const CRASH = 1e15;

export function honest(options: HonestOptions = {}): BotPolicy {
  expectObject(options, "the options of honest", ["samples", "depth", "weights", "risk", "patience"]);
  const { samples = 5, depth = 1, weights = {}, risk = 0, patience = 20 } = options;
  expectInteger(samples, "samples", 1, 10_000);
  expectInteger(depth, "depth", 1, 8);
  expectInteger(patience, "patience", 1);
  if (typeof risk !== "number" || !(Math.abs(risk) <= 1)) refuse("risk", "a number from -1 to 1", risk);
  return {
    name: "honest",
    begin() {
      const player = new HonestPlayer({ samples, depth, weights, risk, patience });
      return (turn) => player.decide(turn);
    },
  };
}

class HonestPlayer {
  readonly #options: Required<HonestOptions>;
  readonly #plateau: Plateau;
  /** One per level of lookahead, used again in every decision. */
  readonly #images: StateImage[] = [];
  #weights: Weights | undefined;

  constructor(options: Required<HonestOptions>) {
    this.#options = options;
    this.#plateau = new Plateau(options.patience);
  }

  decide({ choices, rng, imagine }: Turn): Choice {
    const { samples, risk } = this.#options;
    const tallies = choices.map((choice) => ({
      choice,
      sum: 0,
      worst: Number.POSITIVE_INFINITY,
      best: Number.NEGATIVE_INFINITY,
    }));
    // Every choice meets the same worlds, so that luck cannot favour one.
    for (let sample = 0; sample < samples; sample++) {
      const sim = internalsOf(imagine());
      if (sample === 0) this.#takeStock(sim);
      for (const [index, value] of this.#valuesOf(sim, choices, 0).entries()) {
        const tally = tallies[index];
        tally.sum += value;
        tally.worst = Math.min(tally.worst, value);
        tally.best = Math.max(tally.best, value);
      }
    }
    const options = tallies.map(({ choice, sum, worst, best }) => {
      const value = (sum / samples) * (1 - Math.abs(risk)) + (risk < 0 ? worst : best) * Math.abs(risk);
      return { choice, value, isSafe: worst > LOSS / 2, wins: value > WIN / (2 * samples) };
    });
    return this.#plateau.choose(options, rng).choice;
  }

  #takeStock(sim: Simulation): void {
    const defaults = botOf(sim.game).weights;
    this.#weights ??= { ...defaults, ...checkWeights(this.#options.weights, "weights", Object.keys(defaults)) };
    const evaluation = evaluate(sim);
    this.#plateau.note(evaluation.progress ?? scoreOf(evaluation, this.#weights));
  }

  #valuesOf(sim: Simulation, choices: readonly Choice[], level: number): number[] {
    const image = sim.capture(this.#images[level]);
    this.#images[level] = image;
    return choices.map((choice, index) => {
      if (index > 0) sim.restore(image);
      if (systemFailureOf(() => play(sim, choice))) return CRASH;
      if (sim.outcome) return sim.outcome.result === "win" ? WIN : LOSS;
      if (level + 1 === this.#options.depth)
        return scoreOf(evaluate(sim), this.#weights as Weights, this.#plateau.caution);
      const best = Math.max(...this.#valuesOf(sim, choicesOf(sim), level + 1));
      return Math.abs(best) > WIN / 2 ? best * DELAY : best;
    });
  }
}

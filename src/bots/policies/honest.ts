/** A careful player who knows the rules and no secrets: it tries each choice in a few worlds that it might be in. */

import type { Weights } from "../../core/index.ts";
import { checkWeights, internalsOf, type SimReader, type Simulation, type StateImage } from "../../core/internal.ts";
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
  return { name: "honest", begin: () => honestPlayer({ samples, depth, weights, risk, patience }) };
}

function honestPlayer(options: Required<HonestOptions>): (turn: Turn) => Choice {
  const { samples, depth, risk } = options;
  const plateau = new Plateau(options.patience);
  /** One per level of lookahead, used again in every decision. */
  const images: StateImage[] = [];
  let weights: Weights | undefined;

  function takeStock(sim: SimReader): void {
    const defaults = botOf(sim.game).weights;
    weights ??= { ...defaults, ...checkWeights(options.weights, "weights", Object.keys(defaults)) };
    const evaluation = evaluate(sim);
    plateau.note(evaluation.progress ?? scoreOf(evaluation, weights));
  }

  function valuesOf(sim: Simulation, choices: readonly Choice[], level: number): number[] {
    images[level] = sim.capture(images[level]);
    return choices.map((choice, index) => {
      if (index > 0) sim.restore(images[level]);
      if (systemFailureOf(() => play(sim, choice))) return CRASH;
      if (sim.outcome) return sim.outcome.result === "win" ? WIN : LOSS;
      if (level + 1 === depth) return scoreOf(evaluate(sim), weights as Weights, plateau.caution);
      const best = Math.max(...valuesOf(sim, choicesOf(sim), level + 1));
      return Math.abs(best) > WIN / 2 ? best * DELAY : best;
    });
  }

  return ({ choices, rng, imagine }) => {
    // Every choice meets the same worlds, so that luck cannot favour one.
    const bySample = Array.from({ length: samples }, (_, sample) => {
      const sim = internalsOf(imagine());
      if (sample === 0) takeStock(sim);
      return valuesOf(sim, choices, 0);
    });
    const judged = choices.map((choice, index) => {
      const values = bySample.map((ofSample) => ofSample[index]);
      const [mean, worst] = [values.reduce((sum, value) => sum + value, 0) / samples, Math.min(...values)];
      const value = mean * (1 - Math.abs(risk)) + (risk < 0 ? worst : Math.max(...values)) * Math.abs(risk);
      return { choice, value, isSafe: worst > LOSS / 2, wins: value > WIN / (2 * samples) };
    });
    return plateau.choose(judged, rng).choice;
  };
}

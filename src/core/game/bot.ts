/** What a game tells the bots about itself. They know nothing else, and no game's names. */

import { expectFunction, expectInteger, expectObject, fail, refuse } from "../../values/internal.ts";
import type { Fields, Values } from "../fields/field.ts";
import type { Shape } from "../fields/shape.ts";
import type { Action, ActionDeclaration } from "../kernel/action.ts";
import type { ReadContext, System } from "./system.ts";

/** The cohort that every sweep has: the game's own config. */
export const BASELINE = "baseline";

export interface Evaluation {
  /** How far the player is from each way of losing: 0 is lost, and 1 or more is safe. */
  readonly margins: { readonly [name: string]: number };
  /** How much of the way to a win is done, from about 0 to 1. */
  readonly progress?: number;
  /** What the player will be able to do later, thanks to rewards. About 0 to 1. */
  readonly capacity?: number;
}

export type Weights = { readonly [name: string]: number };

type Listed<T> = readonly (T | readonly T[])[];

/**
 * A function with no parameter is typed before the game's actions are inferred, while `A` is still `never`. The
 * literals of that branch keep its strings from widening to `string`.
 */
type Choices<A extends ActionDeclaration> = [A] extends [never]
  ? Listed<{ type: "press"; name: "name"; payload?: { [field: string]: "option" } }>
  : Listed<Action<A>>;

export interface BotDefinition<A extends ActionDeclaration = ActionDeclaration, Config extends Fields = Fields> {
  /** What a player may do now, judged from what they can see. A list of actions is one choice; `[]` is waiting. */
  readonly legalActions: (context: ReadContext<Config>) => Choices<A>;
  /**
   * Replaces what a player cannot see with a fresh guess drawn from `rng`. The result must not depend on the hidden
   * truth: sort a pile before you shuffle it. Future draws are hidden already, so a game with no other secret needs none.
   */
  readonly determinize?: System<Config>;
  readonly evaluate: (context: ReadContext<Config>) => Evaluation;
  /** One for each margin. `progress` and `capacity` may be given too, and are 1 otherwise. */
  readonly weights: Weights;
  /** How many ticks a decision lasts. Default 1. */
  readonly decisionTicks?: number;
  /** How many turns have been survived, for reports. Default: the number of decisions. */
  readonly turns?: (context: ReadContext<Config>) => number;
  /** Configs by name, that a sweep runs beside the baseline. */
  readonly cohorts?: { readonly [name: string]: Partial<Values<Config>> };
}

export type Bot = BotDefinition & Required<Pick<BotDefinition, "decisionTicks" | "cohorts">>;

const KEYS = ["legalActions", "determinize", "evaluate", "weights", "decisionTicks", "turns", "cohorts"];

export function checkBot(bot: BotDefinition | undefined, config: Shape): Bot | null {
  if (bot === undefined) return null;
  expectObject(bot, "bot", KEYS);
  const { determinize, turns, cohorts = {} } = bot;
  for (const [name, values] of Object.entries(expectObject(cohorts, "bot.cohorts"))) {
    if (name === BASELINE)
      fail("bad-definition", `bot.cohorts: "${BASELINE}" is the game's own config; choose another name`);
    config.toCells(values, `bot.cohorts.${name}`);
  }
  return Object.freeze({
    legalActions: expectFunction(bot.legalActions, "bot.legalActions"),
    determinize: determinize && expectFunction(determinize, "bot.determinize"),
    evaluate: expectFunction(bot.evaluate, "bot.evaluate"),
    weights: Object.freeze({ progress: 1, capacity: 1, ...checkWeights(bot.weights, "bot.weights") }),
    decisionTicks: expectInteger(bot.decisionTicks ?? 1, "bot.decisionTicks", 1),
    turns: turns && expectFunction(turns, "bot.turns"),
    cohorts,
  });
}

export function checkWeights(weights: unknown, place: string, names?: readonly string[]): Weights {
  for (const [name, weight] of Object.entries(expectObject(weights, place, names))) {
    if (!Number.isFinite(weight) || (weight as number) < 0)
      refuse(`${place}.${name}`, "a number of at least 0", weight);
  }
  return weights as Weights;
}

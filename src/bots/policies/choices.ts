/** The bots' only contact with a game: what may be done, doing it, and what the result is worth. */

import type { Evaluation, Game, Weights } from "../../core/index.ts";
import { type CheckedAction, checkAction, type SimReader, type Simulation } from "../../core/internal.ts";
import { expectArray, fail, refuse, refuseName } from "../../values/internal.ts";

/** How much the margins other than the worst count, so that easing any of them is still worth something. */
const OTHER_MARGINS = 0.25;

/** The actions of one decision. */
export type Choice = readonly CheckedAction[];

export function botOf({ id, bot }: Game): NonNullable<Game["bot"]> {
  return (
    bot ?? fail("bad-call", `the game "${id}" has no bot: give defineGame one, with legalActions, evaluate and weights`)
  );
}

/** Where nothing is legal, the one choice is to wait. */
export function choicesOf(sim: SimReader): readonly Choice[] {
  const listed = expectArray(botOf(sim.game).legalActions(sim.readContext), "what bot.legalActions returns");
  const { resolve } = sim.entities.names;
  const check = (action: unknown): CheckedAction => Object.freeze(checkAction(sim.game, action, resolve));
  const choices = listed.map((choice) => Object.freeze(Array.isArray(choice) ? choice.map(check) : [check(choice)]));
  return Object.freeze(choices.length > 0 ? choices : [[]]);
}

export function give(sim: Simulation, choice: Choice): void {
  for (const action of choice) sim.controls.give(action);
}

/** Plays one whole decision. Throws if a system does. */
export function play(sim: Simulation, choice: Choice): void {
  give(sim, choice);
  sim.step(botOf(sim.game).decisionTicks);
}

export function evaluate(sim: SimReader): Evaluation {
  const evaluation = botOf(sim.game).evaluate(sim.readContext);
  const margins: unknown = evaluation?.margins;
  if (typeof margins !== "object" || margins === null) refuse("the margins from bot.evaluate", "an object", margins);
  return evaluation;
}

/** Higher is better. Danger grows with the square of a margin's shortfall, and the worst danger dominates. */
export function scoreOf({ margins, progress = 0, capacity = 0 }: Evaluation, weights: Weights, caution = 1): number {
  let worst = 0;
  let total = 0;
  for (const name in margins) {
    const weight =
      weights[name] ?? refuseName("margin", name, Object.keys(weights), "bot.evaluate, against bot.weights");
    const shortfall = Math.max(1 - margins[name], 0);
    const danger = weight * shortfall * shortfall;
    worst = Math.max(worst, danger);
    total += danger;
  }
  const score =
    weights.progress * progress + weights.capacity * capacity - caution * (worst + OTHER_MARGINS * (total - worst));
  if (Number.isFinite(score)) return score;
  const values = Object.entries({ ...margins, progress, capacity });
  const [name, value] = values.find(([, value]) => !Number.isFinite(value)) ?? ["the score", score];
  return refuse(`${name} from bot.evaluate`, "a finite number", value);
}

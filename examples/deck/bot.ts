/** What the bots know of the deck. It judges a card by its effects alone, so a new card needs no change here. */
import type { Action, BotDefinition, Evaluation, ReadContext } from "ticktape";
import { ACTS } from "./acts.ts";
import { CARDS, type Card } from "./cards.ts";
import { shuffled } from "./piles.ts";
import {
  type Choose,
  type config,
  DAILY_ENERGY,
  MAX_METER,
  Piles,
  type Sleep,
  Trail,
  Traveller,
  tollOf,
} from "./state.ts";

type Moves = typeof Choose | typeof Sleep;

/** Miles a day that a traveller can keep up and still eat. */
const PACE = 4;
/** Days in hand at which the ship is no worry. */
const SAFE_DAYS = 6;
/** About what a run's cards are worth in all, which keeps capacity near 1. */
const FULL_CAPACITY = 200;

/** Two copies of a card are one choice. */
function legalActions({ world }: ReadContext): Action<Moves>[] {
  const { offer, hand } = world.resource(Piles);
  const { energy } = world.resource(Traveller);
  const cards = offer || hand;
  const actions: Action<Moves>[] = offer ? [] : [{ type: "intent", name: "sleep" }];
  for (let slot = 0; slot < cards.length; slot++) {
    if (cards.indexOf(cards[slot]) === slot && (offer || CARDS[cards[slot]].cost <= energy))
      actions.push({ type: "intent", name: "choose", payload: { slot } });
  }
  return actions;
}

/** What a card gives for each energy, counting the place that it takes in a hand as half of one. */
function worthOf({ cost, travel, health, warmth, food, guard, draw, energy }: Card): number {
  return (1.3 * travel + health + warmth + food + 0.6 * guard + draw + 2 * energy) / (cost + 0.5);
}

/** By a letter's code, in whole hundredths: those add up alike in any order, so a pile's order cannot show in a sum. */
const WORTHS: readonly number[] = Array.from({ length: 128 }, (_, code) => {
  const card = CARDS[String.fromCharCode(code)];
  return card ? Math.round(100 * worthOf(card)) : 0;
});

function worthOfPile(pile: string): number {
  let worth = 0;
  for (let index = 0; index < pile.length; index++) worth += WORTHS[pile.charCodeAt(index)];
  return worth;
}

function evaluate({ world }: ReadContext): Evaluation {
  const you = world.resource(Traveller);
  const trail = world.resource(Trail);
  const toll = tollOf(world);
  const { draw, hand, played, discard } = world.resource(Piles);
  const journey = ACTS.length * trail.actMiles + trail.beacon;
  const done = you.miles + you.signal;
  const daysLeft = trail.lastDay - you.day;

  const worth = worthOfPile(draw) + worthOfPile(hand) + worthOfPile(played) + worthOfPile(discard);
  const cards = draw.length + hand.length + played.length + discard.length;
  let wanted = 0;
  for (let index = 0; index < hand.length; index++) {
    const { cost } = CARDS[hand[index]];
    if (cost <= you.energy) wanted += cost;
  }
  const energyLeft = daysLeft * DAILY_ENERGY + Math.min(you.energy, wanted);

  return {
    margins: {
      health: (you.health - toll.health) / MAX_METER,
      warmth: (you.warmth - toll.warmth) / MAX_METER,
      food: (you.food - toll.food) / MAX_METER,
      time: (daysLeft + 1 - (journey - done) / PACE) / SAFE_DAYS,
    },
    progress: done / journey,
    capacity: (energyLeft * worth) / (100 * cards * FULL_CAPACITY),
  };
}

export const bot: BotDefinition<Moves, typeof config> = {
  legalActions,
  determinize({ world, rng }) {
    const piles = world.resource(Piles);
    piles.draw = shuffled(piles.draw, rng);
    piles.hazards = shuffled(piles.hazards, rng);
  },
  evaluate,
  weights: { health: 1, warmth: 1, food: 1, time: 0.3, progress: 4, capacity: 4 },
  turns: ({ world }) => world.resource(Traveller).day - 1,
  cohorts: { recovery: { recovery: 3 } },
};

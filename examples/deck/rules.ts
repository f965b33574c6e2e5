/** The rules. An intent that is not legal now changes nothing. */
import type { Context, Values } from "ticktape";
import { ACTS } from "./acts.ts";
import { CARDS, REWARDS, STARTING_DECK } from "./cards.ts";
import { drawCards, shuffled } from "./piles.ts";
import {
  Choose,
  type config,
  DAILY_ENERGY,
  HAND_SIZE,
  isOnShore,
  MAX_METER,
  Piles,
  phaseOf,
  Sleep,
  Trail,
  Traveller,
  tollOf,
  type trailFields,
} from "./state.ts";

type DeckContext = Context<typeof config>;

const OFFER_SIZE = 3;

export function setOut(context: Context, trail: Values<typeof trailFields>): void {
  const { world, rng } = context;
  Object.assign(world.resource(Trail), trail);
  Object.assign(world.resource(Traveller), { warmth: trail.supplies, food: trail.supplies });
  world.resource(Piles).draw = shuffled(STARTING_DECK, rng);
  dawn(context);
  offerRewards(context);
}

/** One move a tick: a second would name a slot in a hand that the player has not seen yet. */
export function takeMove(context: DeckContext): void {
  const { world, input } = context;
  const chosen = input.intents(Choose);
  const isChoosingReward = world.resource(Piles).offer !== "";
  if (chosen.length > 0) (isChoosingReward ? takeReward : playCard)(context, chosen[0].slot);
  else if (!isChoosingReward && input.intents(Sleep).length > 0) sleep(context);
}

function playCard(context: DeckContext, slot: number): void {
  const { world } = context;
  const you = world.resource(Traveller);
  const piles = world.resource(Piles);
  const { hand } = piles;
  if (slot >= hand.length) return;
  const card = CARDS[hand[slot]];
  if (card.cost > you.energy) return;
  piles.hand = hand.slice(0, slot) + hand.slice(slot + 1);
  piles.played += hand[slot];
  you.energy += card.energy - card.cost;
  you.guard += card.guard;
  if (card.warmth > 0 && isOnShore(world))
    you.signal = Math.min(you.signal + card.warmth, world.resource(Trail).beacon);
  changeMeters(context, card.health, card.warmth, card.food);
  if (card.draw > 0) drawCards(context, Math.min(card.draw, HAND_SIZE - piles.hand.length));
  if (!endIfDead(context) && card.travel > 0) travel(context, card.travel);
}

function travel(context: DeckContext, miles: number): void {
  const { world, config } = context;
  const you = world.resource(Traveller);
  const camp = (you.act + 1) * world.resource(Trail).actMiles;
  you.miles = Math.min(you.miles + miles, camp);
  if (you.miles < camp || you.act === ACTS.length - 1) return;
  you.act++;
  world.resource(Piles).hazards = "";
  changeMeters(context, config.recovery, config.recovery, config.recovery);
  offerRewards(context);
}

function offerRewards({ world, rng }: Context): void {
  world.resource(Piles).offer = shuffled(REWARDS, rng).slice(0, OFFER_SIZE);
}

function takeReward({ world }: Context, slot: number): void {
  const piles = world.resource(Piles);
  if (slot >= piles.offer.length) return;
  piles.discard += piles.offer[slot];
  piles.offer = "";
}

/** The ship comes at dawn, so even with the beacon lit there is one more night to live through. */
function sleep(context: Context): void {
  const { world, end } = context;
  const you = world.resource(Traveller);
  const trail = world.resource(Trail);
  const toll = tollOf(world);
  changeMeters(context, -toll.health, -toll.warmth, -toll.food);
  if (endIfDead(context)) return;
  if (you.signal === trail.beacon) end({ result: "win" });
  else if (you.day === trail.lastDay) end({ result: "loss", cause: "missed the ship", phase: phaseOf(world) });
  else dawn(context);
}

function dawn(context: Context): void {
  const { world, rng } = context;
  const you = world.resource(Traveller);
  const piles = world.resource(Piles);
  you.day++;
  you.energy = DAILY_ENERGY;
  you.guard = 0;
  piles.discard += piles.hand + piles.played;
  piles.hand = "";
  piles.played = "";
  drawCards(context, HAND_SIZE);
  const hazards = piles.hazards || shuffled(ACTS[you.act].hazards, rng);
  piles.tonight = hazards[0];
  piles.hazards = hazards.slice(1);
}

function changeMeters({ world }: Context, health: number, warmth: number, food: number): void {
  const you = world.resource(Traveller);
  you.health = withinMeter(you.health + health);
  you.warmth = withinMeter(you.warmth + warmth);
  you.food = withinMeter(you.food + food);
}

function withinMeter(value: number): number {
  return Math.min(Math.max(value, 0), MAX_METER);
}

function endIfDead({ world, end }: Context): boolean {
  const { health, warmth, food } = world.resource(Traveller);
  if (health > 0 && warmth > 0 && food > 0) return false;
  end({ result: "loss", cause: health === 0 ? "wounds" : warmth === 0 ? "cold" : "hunger", phase: phaseOf(world) });
  return true;
}

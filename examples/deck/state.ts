/** All of the deck's state, its actions and its config, and what the player can read off them. */
import { action, field, type ReadonlyWorld, resource } from "ticktape";
import { ACTS, HAZARDS } from "./acts.ts";

export const MAX_METER = 12;
export const DAILY_ENERGY = 3;
export const HAND_SIZE = 4;
/** Warmth and food that every night takes. */
const UPKEEP = 1;

export const trailFields = {
  actMiles: field.i32,
  /** The ship sails when this day ends. */
  lastDay: field.i32,
  /** The warmth that the beacon needs. */
  beacon: field.i32,
  /** Warmth and food at the start. */
  supplies: field.i32,
  /** Added to each hazard that has some of it already, as are `cold` and `hunger`. */
  wounds: field.i32,
  cold: field.i32,
  hunger: field.i32,
};
export const Trail = resource("Trail", trailFields);

export const Traveller = resource("Traveller", {
  health: field.i32.default(MAX_METER),
  warmth: field.i32,
  food: field.i32,
  guard: field.i32,
  energy: field.i32,
  day: field.i32,
  act: field.i32,
  miles: field.i32,
  signal: field.i32,
});

/** The order of `draw` and of `hazards` is the game's only secret. */
export const Piles = resource("Piles", {
  draw: field.string,
  hand: field.string,
  /** Out of play until dawn, so that no chain of draws can go on for ever. */
  played: field.string,
  discard: field.string,
  /** While there are rewards to choose from, nothing else can be done. */
  offer: field.string,
  hazards: field.string,
  tonight: field.string,
});

/** Takes the reward in this slot if there is an offer, and otherwise plays the card. */
export const Choose = action.intent("choose", { slot: field.int(0, HAND_SIZE - 1) });
export const Sleep = action.intent("sleep");

export const config = {
  /** Health, warmth and food regained at the camp after each of the first two acts. */
  recovery: field.int(0, MAX_METER),
};

export function isOnShore(world: ReadonlyWorld): boolean {
  return world.resource(Traveller).miles === ACTS.length * world.resource(Trail).actMiles;
}

export function phaseOf(world: ReadonlyWorld): string {
  return isOnShore(world) ? "shore" : ACTS[world.resource(Traveller).act].name;
}

/** What sleeping now would take from each meter. */
export function tollOf(world: ReadonlyWorld): { health: number; warmth: number; food: number } {
  const { wounds, cold, hunger } = HAZARDS[world.resource(Piles).tonight];
  const trail = world.resource(Trail);
  return {
    health: Math.max((wounds && wounds + trail.wounds) - world.resource(Traveller).guard, 0),
    warmth: UPKEEP + (cold && cold + trail.cold),
    food: UPKEEP + (hunger && hunger + trail.hunger),
  };
}

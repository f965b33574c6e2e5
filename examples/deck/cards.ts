/** The player's cards, as data. A pile is a string with one ASCII letter per card, which is cheap to copy and easy to read. */

export interface Effects {
  /** Miles on the trail. */
  readonly travel: number;
  readonly health: number;
  /** On the shore it feeds the beacon too. */
  readonly warmth: number;
  readonly food: number;
  /** Wounds turned away tonight. */
  readonly guard: number;
  readonly draw: number;
  readonly energy: number;
}

export interface Card extends Effects {
  readonly name: string;
  readonly cost: number;
}

const NOTHING: Effects = { travel: 0, health: 0, warmth: 0, food: 0, guard: 0, draw: 0, energy: 0 };

function card(name: string, cost: number, effects: Partial<Effects>): Card {
  return { name, cost, ...NOTHING, ...effects };
}

export const CARDS: { readonly [letter: string]: Card } = {
  t: card("Trudge", 1, { travel: 2 }),
  f: card("Forage", 1, { food: 4 }),
  k: card("Kindle", 1, { warmth: 3 }),
  b: card("Brace", 1, { guard: 4 }),
  m: card("Forced march", 2, { travel: 5, food: -1 }),
  p: card("Poultice", 1, { health: 3 }),

  B: card("Bonfire", 2, { warmth: 6, guard: 3 }),
  C: card("Snow cave", 1, { warmth: 3, guard: 3 }),
  D: card("Dog sled", 2, { travel: 7, food: -1 }),
  H: card("Hunt", 1, { food: 7, health: -1 }),
  I: card("Thin ice", 1, { travel: 5, warmth: -2 }),
  L: card("Lookout", 0, { travel: 1, guard: 2 }),
  M: card("Old map", 1, { travel: 3, draw: 1 }),
  R: card("Hot stew", 1, { food: 3, warmth: 2, health: 1 }),
  S: card("Snowshoes", 1, { travel: 3, warmth: 1 }),
  T: card("Black tea", 0, { warmth: 1, energy: 1 }),
  W: card("Spear", 1, { guard: 4, food: 2 }),
};

export const STARTING_DECK = "ttttmffkkkbp";
export const REWARDS = "BCDHILMRSTW";

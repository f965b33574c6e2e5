/** Moves cards between piles, and never makes or loses one. */
import type { Context, Rng } from "ticktape";
import { Piles } from "./state.ts";

/** Sorted first, so that the result depends on which cards there are, and never on the order they were in. */
export function shuffled(pile: string, rng: Rng): string {
  return pile.length < 2 ? pile : rng.shuffle(pile.split("").sort()).join("");
}

export function drawCards({ world, rng }: Context, count: number): void {
  const piles = world.resource(Piles);
  if (piles.draw.length < count) {
    piles.draw += shuffled(piles.discard, rng);
    piles.discard = "";
  }
  piles.hand += piles.draw.slice(0, count);
  piles.draw = piles.draw.slice(count);
}

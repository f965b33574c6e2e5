/** Plays for `ticktape record`: it walks under the oldest star, which is the lowest. */
import type { Policy } from "ticktape/bots";
import type game from "../src/game.ts";
import { Basket, Position, Star } from "../src/game.ts";

const win: Policy<typeof game> = ({ world }) => {
  const [basket, star] = [Basket, Star].map((kind) => world.get(world.entities([kind])[0] ?? 0, Position));
  const gap = basket && star ? star.x - basket.x : 0;
  return [{ type: "axis", name: "moveX", value: Math.abs(gap) > 4 ? Math.sign(gap) : 0 }];
};

export default win;

/** Walks to the oldest coin. */
import type { Policy } from "ticktape/bots";
import type coins from "../game.ts";
import { Coin, Player, Position } from "../game.ts";

const win: Policy<typeof coins> = ({ world }) => {
  const [player, coin] = [Player, Coin].map((kind) => world.get(world.entities([kind])[0] ?? 0, Position));
  return [{ type: "axis", name: "moveX", value: player && coin ? Math.sign(coin.x - player.x) : 0 }];
};

export default win;

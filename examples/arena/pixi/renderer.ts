/** Draws the arena as discs. */
import { Graphics } from "pixi.js";
import { defineRenderer } from "ticktape/pixi";
import game from "../game.ts";
import { Enemy, EnemyShot, HEIGHT, Pickup, Pillar, Player, PlayerShot, Position, WIDTH } from "../state.ts";
import { bindings } from "./bindings.ts";

const disc = (radius: number, color: string): Graphics => new Graphics().circle(0, 0, radius).fill(color);

export default defineRenderer(game, {
  width: WIDTH,
  height: HEIGHT,
  background: "#0b0d17",
  bindings,
  setup({ follow }) {
    follow([Position, Pillar], { create: (_, { radius }) => disc(radius, "gray"), at: (at) => at });
    follow([Position, Pickup], { create: () => disc(5, "gold"), at: (at) => at });
    follow([Position, Enemy], { create: (_, { radius }) => disc(radius, "tomato"), at: (at) => at });
    follow([Position, Player], { create: () => disc(10, "cyan"), at: (at) => at });
    follow([Position, PlayerShot], { create: () => disc(3, "white"), at: (at) => at });
    follow([Position, EnemyShot], { create: () => disc(4, "hotpink"), at: (at) => at });
    return undefined;
  },
});

/** Every second and a half, fires just under the nearest gem. */
import type { Policy } from "ticktape/bots";
import type topple from "../game.ts";
import { Gem } from "../game.ts";
import { Body, bodyOf } from "../physics.ts";

const win: Policy<typeof topple> = ({ world, tick }) => {
  const gem = world.get(world.entities([Gem])[0] ?? 0, Body);
  if (!gem || tick % 90 !== 20) return [];
  const { x, y } = bodyOf(world, gem).translation();
  return [
    { type: "pointer", name: "aim", x, y: y + 12 },
    { type: "press", name: "fire" },
    { type: "release", name: "fire" },
  ];
};

export default win;

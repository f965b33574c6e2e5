/** Plays to win until the first door is behind it, and then stands in the guard's way. */
import type { Policy } from "ticktape/bots";
import { Player, Position } from "../game.ts";
import win, { controls } from "./win.ts";

const loss: Policy = (context) => {
  let hasArrived = false;
  context.world.each([Position, Player], ({ x }) => {
    hasArrived = x > 40;
  });
  return hasArrived ? controls(0, false, false) : win(context);
};

export default loss;

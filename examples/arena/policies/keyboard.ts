/**
 * Gives input as a person at a keyboard does: whole key presses, about six changes a second, and a lazy aim.
 * It has no skill. With the config `MARATHON` it plays on for as long as you like in a crowded arena.
 */
import type { ActionOf } from "ticktape";
import type { Policy } from "ticktape/bots";
import type arena from "../game.ts";
import { HEIGHT, Player, Position, WIDTH } from "../state.ts";

export const MARATHON = { waves: 1000, horde: 8, invincible: true } as const;

const keyboard: Policy<typeof arena> = ({ world, rng }) => {
  const actions: ActionOf<typeof arena>[] = [];
  const about = (timesPerSecond: number): boolean => rng.chance(timesPerSecond / 60);
  // Any key or none, but seldom into a wall.
  const key = (share: number): number => rng.int(share < 0.15 ? 0 : -1, share > 0.85 ? 0 : 1);
  world.each([Position, Player], ({ x, y }, { seat: player }) => {
    if (about(3.8)) actions.push({ type: "axis", name: "moveX", value: key(x / WIDTH), player });
    if (about(3.8)) actions.push({ type: "axis", name: "moveY", value: key(y / HEIGHT), player });
    if (about(0.5)) actions.push({ type: "pointer", name: "aim", x: rng.int(0, WIDTH), y: rng.int(0, HEIGHT), player });
    if (about(1)) actions.push({ type: rng.chance(0.8) ? "press" : "release", name: "fire", player });
    if (about(0.2)) actions.push({ type: "press", name: "dash", player }, { type: "release", name: "dash", player });
    if (about(0.05)) {
      const upgrade = rng.pick(["spread", "rapid", "power"] as const);
      actions.push({ type: "intent", name: "buy", payload: { upgrade }, player });
    }
  });
  return actions;
};

export default keyboard;

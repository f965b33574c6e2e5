/** Turns round at each key, jumps at whatever is in the way, and buys what it can as it passes the shop. */
import type { ReadonlyWorld } from "ticktape";
import type { Policy } from "ticktape/bots";
import { Bag, Castle, Guard, Player, Position, Shop, WARES } from "../game.ts";

export interface Plan {
  heading: number;
  /** For a wall, spikes or a ledge. */
  mustJump: boolean;
  isGuardNear: boolean;
  isCoinAbove: boolean;
  isInShop: boolean;
}

export function plan(world: ReadonlyWorld): Plan {
  const { tiles } = world.resource(Castle);
  const { brass, silver, gold } = world.resource(Bag);
  const heading = gold || (brass && !silver) ? 1 : -1;
  const next = { heading, mustJump: false, isGuardNear: false, isCoinAbove: false, isInShop: false };
  world.each([Position, Player], ({ x, y }, { grounded }) => {
    if (!grounded) return;
    const look = (far: number, up: number) =>
      tiles.get(Math.min(Math.max(Math.floor(x + heading * far), 1), 58), y - up);
    next.mustJump = "#^".includes(look(1.2, 1)) || ((y > 13 ? silver : gold) && look(2.5, 3) === "#");
    next.isCoinAbove = look(0.5, 3) === "o";
    next.isInShop = look(0, 1) === "$";
    world.each([Position, Guard], (guard) => {
      const gap = (guard.x - x) * heading;
      if (guard.y === y && gap > 0 && gap < 2) next.isGuardNear = true;
    });
  });
  return next;
}

export function controls(move: number, jump: boolean, buy: boolean): ReturnType<Policy> {
  return [
    { type: "axis", name: "move", value: move },
    { type: jump ? "press" : "release", name: "jump" },
    { type: buy ? "press" : "release", name: "buy" },
  ];
}

export const hasStock = (world: ReadonlyWorld): boolean => world.resource(Shop).sold < WARES.length;

const win: Policy = ({ world, tick }) => {
  const { heading, mustJump, isGuardNear, isInShop } = plan(world);
  return controls(heading, mustJump || isGuardNear, isInShop && hasStock(world) && tick % 6 === 0);
};

export default win;

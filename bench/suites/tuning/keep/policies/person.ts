/** Stands in for a person: stops to think, steps back, jumps for coins, and minds guards only once it is hurt. */
import type { Policy } from "ticktape/bots";
import { Health, Player } from "../game.ts";
import { controls, hasStock, plan } from "./win.ts";

export function person(isImpatient: boolean): Policy {
  let dawdle = { until: 0, move: 0 };
  let isWary = false;
  return ({ world, tick, rng }) => {
    const { heading, mustJump, isGuardNear, isCoinAbove, isInShop } = plan(world);
    const buys = isInShop && (isImpatient || hasStock(world)) && tick % 6 === 0;
    if (tick < dawdle.until) return controls(dawdle.move, false, buys);
    const jumps = mustJump || (isCoinAbove && rng.chance(0.2)) || (isWary && isGuardNear);
    world.each([Player, Health], ({ grounded }, { hp, max }) => {
      isWary ||= hp < max;
      if (grounded && !jumps && rng.chance(0.012))
        dawdle = { until: tick + rng.int(8, 30), move: rng.pick([0, 0, -heading]) };
    });
    return controls(heading, jumps, buys);
  };
}

export default person(false);

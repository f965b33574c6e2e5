/** Sells upgrades for the team's gold. A purchase that cannot be made costs nothing, and says why. */
import type { Context } from "ticktape";
import { Buy } from "../actions.ts";
import { MAX_UPGRADE, Player, Team, Upgrades } from "../state.ts";

export function priceOf(owned: number): number {
  return 5 + 7 * owned;
}

export function sellUpgrades({ world, input, emit }: Context): void {
  const team = world.resource(Team);
  const upgrades = world.resource(Upgrades);
  world.each([Player], ({ seat }) => {
    for (const { upgrade } of input.intents(Buy, seat)) {
      const price = priceOf(upgrades[upgrade]);
      if (upgrades[upgrade] === MAX_UPGRADE) emit("refused", { seat, upgrade, reason: "sold out" });
      else if (team.gold < price) emit("refused", { seat, upgrade, reason: "not enough gold" });
      else {
        team.gold -= price;
        upgrades[upgrade]++;
        emit("bought", { seat, upgrade, price });
      }
    }
  });
}

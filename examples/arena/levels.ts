/** The campaign, in the order of play: open ground, then shooters among pillars, then turrets, tanks and a boss. */
import { scene } from "ticktape";
import colonnade from "./levels/colonnade.json" with { type: "json" };
import keep from "./levels/keep.json" with { type: "json" };
import yard from "./levels/yard.json" with { type: "json" };

export const levels = {
  yard: scene("levels/yard.json", yard),
  colonnade: scene("levels/colonnade.json", colonnade),
  keep: scene("levels/keep.json", keep),
};

export function levelAfter(level: string | null): string | undefined {
  const names = Object.keys(levels);
  return names.find((_, index) => names[index - 1] === level);
}

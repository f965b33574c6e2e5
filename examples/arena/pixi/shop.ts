/** A button for each upgrade. It only sends the intent: the game decides whether there is a sale. */
import { Container, Graphics, Sprite } from "pixi.js";
import type { RenderContext } from "ticktape/pixi";
import type { Upgrade } from "../actions.ts";
import type arena from "../game.ts";
import { MAX_UPGRADE, Team, Upgrades } from "../state.ts";
import { priceOf } from "../systems/shop.ts";
import type { Atlas } from "./art/atlas.ts";
import { GOLD, ICE } from "./art/pen.ts";
import { addLabel } from "./label.ts";

const WARES: readonly (readonly [Upgrade, string])[] = [
  ["spread", "Spread"],
  ["rapid", "Rapid"],
  ["power", "Power"],
];

export function createShop({ ui, sim, dispatch }: RenderContext<typeof arena>, atlas: Atlas, left: number): () => void {
  const updates = WARES.map(([upgrade, name], index) => {
    const button = ui.addChild(new Container({ x: left + 136 * index, y: 6, eventMode: "static", cursor: "pointer" }));
    button.on("pointerdown", () => dispatch("buy", { upgrade }));
    button.addChild(new Graphics().roundRect(0, 0, 128, 44, 8).fill("#272040"));
    const rim = button.addChild(new Graphics().roundRect(0, 0, 128, 44, 8).stroke({ color: GOLD, width: 2 }));
    button.addChild(new Graphics().roundRect(7, 11, 20, 22, 4).fill("#4a4070"));
    addLabel(button, { x: 17, y: 22, size: 14, text: `${index + 1}` });
    addLabel(button, { x: 35, y: 15, size: 16, anchor: 0, text: name });
    const price = addLabel(button, { x: 120, y: 32, size: 14, anchor: 1, color: GOLD });
    const coin = button.addChild(new Sprite({ texture: atlas.pickups.gold, x: 95, y: 32, scale: 0.8 }));
    const pips = Array.from({ length: MAX_UPGRADE }, (_, pip) =>
      button.addChild(new Sprite({ texture: atlas.spark, x: 41 + 14 * pip, y: 33, tint: ICE })),
    );

    return () => {
      const owned = sim.world.resource(Upgrades)[upgrade];
      coin.visible = owned < MAX_UPGRADE;
      price.text = coin.visible ? priceOf(owned) : "max";
      rim.visible = coin.visible && sim.world.resource(Team).gold >= priceOf(owned);
      rim.alpha = 0.75 + 0.25 * Math.sin(sim.tick / 8);
      button.alpha = rim.visible ? 1 : 0.7;
      for (const [pip, sprite] of pips.entries()) sprite.alpha = pip < owned ? 1 : 0.2;
    };
  });
  return () => {
    for (const update of updates) update();
  };
}

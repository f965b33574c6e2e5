/** A button for each upgrade. It only sends the intent: the game decides whether there is a sale. */
import { Container, Graphics, Sprite } from "pixi.js";
import type { Point } from "ticktape";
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

export function createShop({ ui, sim, dispatch }: RenderContext<typeof arena>, atlas: Atlas, at: Point): () => void {
  const updates = WARES.map(([upgrade, name], index) => {
    const button = ui.addChild(
      new Container({ x: at.x + 260 * index, y: at.y, eventMode: "static", cursor: "pointer" }),
    );
    // Pixi reports every button, and on macOS a click with Control is a right-click.
    button.on("pointerdown", (press) => press.button === 0 && !press.ctrlKey && dispatch("buy", { upgrade }));
    button.addChild(new Graphics().roundRect(0, 0, 252, 58, 8).fill("#272040"));
    const rim = button.addChild(new Graphics().roundRect(0, 0, 252, 58, 8).stroke({ color: GOLD, width: 2 }));
    button.addChild(new Graphics().roundRect(8, 11, 32, 36, 6).fill("#4a4070"));
    addLabel(button, { x: 24, y: 29, text: `${index + 1}` });
    addLabel(button, { x: 50, y: 21, anchor: 0, text: name });
    const price = addLabel(button, { x: 244, y: 29, anchor: 1, color: GOLD });
    const coin = button.addChild(new Sprite({ texture: atlas.pickups.gold, x: 188, y: 29, scale: 1.3 }));
    const pips = Array.from({ length: MAX_UPGRADE }, (_, pip) =>
      button.addChild(new Sprite({ texture: atlas.spark, x: 60 + 22 * pip, y: 47, scale: 1.4, tint: ICE })),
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

/** The bar above the arena: health, gold, the shop, the wave and the score. It covers none of the fight. */
import { Container, Graphics, Sprite } from "pixi.js";
import type { RenderContext } from "ticktape/pixi";
import type arena from "../game.ts";
import { Enemy, MAX_HEALTH, Player, Team, Wave, WIDTH } from "../state.ts";
import type { Atlas } from "./art/atlas.ts";
import { themeOf, WALL } from "./art/floors.ts";
import { GOLD, ICE, INK } from "./art/pen.ts";
import { addLabel } from "./label.ts";
import { Meter } from "./meter.ts";
import { createShop } from "./shop.ts";

export const HUD_HEIGHT = 56;

export function createHud(context: RenderContext<typeof arena>, atlas: Atlas): () => void {
  const { ui, sim } = context;
  const { world } = sim;
  ui.addChild(new Graphics().rect(0, 0, WIDTH + 2 * WALL, HUD_HEIGHT).fill(INK));
  const seats = atlas.wizards.map(({ walk }) => {
    const row = ui.addChild(new Container({ x: 22 }));
    row.addChild(new Sprite({ texture: walk[0], y: 2, scale: 0.65 }));
    const hearts = Array.from({ length: MAX_HEALTH }, (_, index) =>
      row.addChild(new Sprite({ texture: atlas.pickups.heart, x: 28 + 24 * index })),
    );
    return { row, hearts };
  });
  ui.addChild(new Sprite({ texture: atlas.pickups.gold, x: 212, y: 28, scale: 1.5 }));
  const gold = addLabel(ui, { x: 228, y: 28, size: 22, anchor: 0, color: GOLD });
  const drawShop = createShop(context, atlas, 286);
  const place = addLabel(ui, { x: 796, y: 21, size: 14 });
  const progress = ui.addChild(new Meter(796, 36, 180, 5, ICE));
  addLabel(ui, { x: 972, y: 14, size: 11, anchor: 1, color: ICE, text: "SCORE" });
  const score = addLabel(ui, { x: 972, y: 35, size: 22, anchor: 1 });

  return () => {
    for (const [seat, { row, hearts }] of seats.entries()) {
      const health = world.get(world.named(`player-${seat}`), Player)?.health ?? 0;
      row.visible = seat < sim.config.players;
      row.y = (HUD_HEIGHT * (seat + 0.5)) / sim.config.players;
      for (const [index, heart] of hearts.entries()) {
        heart.alpha = index < health ? 1 : 0.18;
        heart.scale.set(index < health && health <= 2 ? 1 + 0.15 * Math.sin(sim.tick / 4) : 1);
      }
    }
    const { number, size, spawned } = world.resource(Wave);
    place.text = `${themeOf(sim.level).title} · wave ${Math.max(number, 1)}/${sim.config.waves}`;
    progress.show(size === 0 ? 0 : (spawned - world.count(Enemy)) / size);
    gold.text = world.resource(Team).gold;
    score.text = world.resource(Team).score;
    drawShop();
  };
}

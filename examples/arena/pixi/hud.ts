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

export const HUD_HEIGHT = 120;
/** Where the lower row begins: the hearts and the shop. */
const LOWER = 56;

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
  const place = addLabel(ui, { x: 14, y: 22, anchor: 0 });
  const progress = ui.addChild(new Meter(224, 43, 420, 5, ICE));
  ui.addChild(new Sprite({ texture: atlas.pickups.gold, x: 520, y: 26, scale: 2 }));
  const gold = addLabel(ui, { x: 542, y: 26, size: 32, anchor: 0, color: GOLD });
  const score = addLabel(ui, { x: 974, y: 26, size: 32, anchor: 1 });
  const drawShop = createShop(context, atlas, { x: 202, y: LOWER });

  return () => {
    for (const [seat, { row, hearts }] of seats.entries()) {
      const health = world.get(world.named(`player-${seat}`), Player)?.health ?? 0;
      row.visible = seat < sim.config.players;
      row.y = LOWER + ((HUD_HEIGHT - LOWER) * (seat + 0.5)) / sim.config.players;
      for (const [index, heart] of hearts.entries()) {
        heart.alpha = index < health ? 1 : 0.18;
        heart.scale.set(index < health && health <= 2 ? 1 + 0.15 * Math.sin(sim.tick / 4) : 1);
      }
    }
    const { number, size, spawned } = world.resource(Wave);
    place.text = `${themeOf(sim.level).title} · wave ${Math.max(number, 1)}/${sim.config.waves}`;
    progress.show(size === 0 ? 0 : (spawned - world.count(Enemy)) / size);
    gold.text = world.resource(Team).gold;
    score.text = `Score ${world.resource(Team).score}`;
    drawShop();
  };
}

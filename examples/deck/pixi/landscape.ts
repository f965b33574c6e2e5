/** The night sky and the trail from left to right, with the traveller, the beacon and the ship where the world has them. */
import { Graphics } from "pixi.js";
import type { RenderContext } from "ticktape/pixi";
import { ACTS } from "../acts.ts";
import type deck from "../game.ts";
import { Trail, Traveller } from "../state.ts";
import { addText, COLORS, HEIGHT, INK, SMALL, SNOW, WIDTH } from "./look.ts";

const GROUND = 236;
const START = 30;
const ACT_WIDTH = 210;
const BEACON = START + ACTS.length * ACT_WIDTH + 24;

export function createLandscape({ stage, sim, rng }: RenderContext<typeof deck>): (delta: number) => void {
  const art = stage.addChild(new Graphics());
  for (let y = 0; y < GROUND; y += 4) art.rect(0, y, WIDTH, 4).fill({ r: 18 + y / 6, g: 28 + y / 3.4, b: 56 + y / 3 });
  for (let star = 0; star < 70; star++)
    art.circle(rng.int(0, WIDTH), rng.int(0, 170), rng.next() + 0.3).fill("#ffffff70");
  function peak(x: number, half: number, height: number, color: string, cap = 0.3): void {
    const top = GROUND - height;
    art.poly([x - half, GROUND, x, top, x + half, GROUND]).fill(color);
    art.poly([x - half * cap, top + height * cap, x, top, x + half * cap, top + height * cap]).fill("#e6f1f7");
  }
  for (let x = 275; x < 440; x += 48) peak(x, 62, rng.int(65, 105), x % 96 < 48 ? "#4a5a7c" : "#3b4968");
  for (let x = 480; x < 650; x += 30) peak(x, 30, rng.int(30, 70), x % 60 ? "#8cc4dc" : "#a9d8e8", 0.45);
  for (let x = 10; x < 230; x += 17) peak(x, 13, rng.int(36, 66), x % 2 ? "#1f5148" : "#2a6657", 0.2);
  art.rect(0, GROUND, WIDTH, 32).fill("#27608a");
  art.roundRect(-20, GROUND - 3, BEACON + 44, 35, 12).fill("#dfeaf2");
  art.rect(0, GROUND + 32, WIDTH, HEIGHT).fill(INK);
  art.rect(BEACON - 10, GROUND - 10, 20, 8).fill("#6b4a32");
  ACTS.forEach(({ name }, act) => {
    addText(stage, START + (act + 0.5) * ACT_WIDTH, GROUND + 15, SMALL, 0.5, "#5b6b82").text = name;
    const camp = START + act * ACT_WIDTH;
    if (act > 0) art.poly([camp - 13, GROUND + 16, camp, GROUND, camp + 13, GROUND + 16]).fill(COLORS.warmth);
  });

  const flame = stage.addChild(new Graphics({ x: BEACON, y: GROUND - 10 }));
  flame.poly([-11, 0, -6, -22, -2, -14, 2, -38, 11, 0]).fill(COLORS.warmth).poly([-5, 0, 1, -18, 6, 0]).fill("#ffe27a");
  const ship = stage.addChild(new Graphics({ x: 760, y: GROUND + 6 }));
  ship.poly([-26, -9, 26, -9, 17, 3, -19, 3]).fill("#3a2a26");
  ship.poly([1, -52, 1, -12, 24, -12]).poly([-3, -44, -3, -12, -22, -12]).fill(SNOW);
  const walker = stage.addChild(new Graphics({ x: START, y: GROUND }));
  walker.roundRect(-12, -21, 8, 13, 3).fill("#6b4a32").roundRect(-6, -22, 13, 22, 5).fill(COLORS.health);
  walker.circle(1, -26, 7).fill(SNOW).circle(3, -26, 4).fill("#e8b48c");

  return (delta) => {
    const { miles, signal } = sim.world.resource(Traveller);
    const { actMiles, beacon } = sim.world.resource(Trail);
    walker.x += (START + (ACT_WIDTH * miles) / actMiles - walker.x) * Math.min(8 * delta, 1);
    flame.scale.set((signal / beacon) * (1.2 + 0.1 * Math.sin(sim.tick / 2)));
    ship.rotation = 0.05 * Math.sin(sim.tick / 14);
  };
}

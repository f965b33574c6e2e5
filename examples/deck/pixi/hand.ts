/** The cards in hand or on offer, and the button to sleep. They only send intents: the game decides what is legal. */
import { Container, Graphics } from "pixi.js";
import type { RenderContext } from "ticktape/pixi";
import { CARDS } from "../cards.ts";
import type deck from "../game.ts";
import { HAND_SIZE, Piles, Traveller } from "../state.ts";
import { addText, COLORS, effectsOf, INK, SNOW } from "./look.ts";

type Scene = RenderContext<typeof deck>;

const TOP = 312;
const BUTTON = { eventMode: "static", cursor: "pointer" } as const;

function createSlot({ ui, sim, dispatch }: Scene, slot: number): () => void {
  const face = ui.addChild(new Container({ x: 192 + 140 * slot, y: TOP, ...BUTTON }));
  face.on("pointerdown", () => dispatch("choose", { slot }));
  face.on("pointerover", () => face.pivot.set(0, 5));
  face.on("pointerout", () => face.pivot.set(0, 0));
  face.addChild(new Graphics().roundRect(-64, 0, 128, 172, 10).fill(SNOW));
  const band = face.addChild(new Graphics().roundRect(-59, 5, 118, 50, 7).fill("white"));
  face.addChild(new Graphics().circle(-54, 6, 14).fill("#ffd95e").stroke({ color: INK, width: 3 }));
  const cost = addText(face, -54, 6, 16, 0.5, INK);
  const name = addText(face, 0, 33, 15);
  const lines = [0, 1, 2].map((line) => addText(face, 0, 78 + 24 * line, 16));
  addText(face, 0, 157, 11, 0.5, COLORS.draw).text = `key ${slot + 1}`;

  return () => {
    const { offer, hand } = sim.world.resource(Piles);
    const cards = offer || hand;
    face.visible = slot < cards.length;
    if (!face.visible) return;
    const card = CARDS[cards[slot]];
    const effects = effectsOf(card);
    face.alpha = !sim.outcome && (offer || card.cost <= sim.world.resource(Traveller).energy) ? 1 : 0.4;
    band.tint = effects[0].color;
    cost.text = card.cost;
    name.text = card.name;
    for (const [index, line] of lines.entries()) {
      line.text = effects[index]?.text ?? "";
      line.tint = effects[index]?.color ?? INK;
    }
  };
}

export function createHand(scene: Scene): () => void {
  const { ui, sim, dispatch } = scene;
  const slots = Array.from({ length: HAND_SIZE }, (_, slot) => createSlot(scene, slot));
  const sleep = ui.addChild(new Container({ x: 738, y: TOP + 86, ...BUTTON }));
  sleep.on("pointerdown", () => dispatch("sleep"));
  sleep.addChild(new Graphics().roundRect(-48, -30, 96, 60, 10).fill(COLORS.travel));
  addText(sleep, 0, -7, 19).text = "Sleep";
  addText(sleep, 0, 15, 11).text = "space";
  ui.addChild(new Graphics().circle(62, TOP + 50, 32).fill("#ffd95e"));
  const energy = addText(ui, 62, TOP + 43, 30, 0.5, INK);
  addText(ui, 62, TOP + 66, 11, 0.5, INK).text = "energy";
  const counts = addText(ui, 62, TOP + 118, 13, 0.5, "#9fb2cc");
  counts.style.align = "center";

  return () => {
    for (const update of slots) update();
    const { offer, draw, discard, played } = sim.world.resource(Piles);
    sleep.visible = !offer && !sim.outcome;
    energy.text = sim.world.resource(Traveller).energy;
    counts.text = `${draw.length} to draw\n${discard.length + played.length} discarded`;
  };
}

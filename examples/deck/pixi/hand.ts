/** The cards in hand or on offer, and the button to sleep. They only send intents: the game decides what is legal. */
import { Container, Graphics } from "pixi.js";
import type { Point } from "ticktape";
import type { Draw, RenderContext } from "ticktape/pixi";
import { CARDS } from "../cards.ts";
import type deck from "../game.ts";
import { HAND_SIZE, Piles, Traveller } from "../state.ts";
import { addText, COLORS, effectsOf, GOLD, INK, SMALL, SNOW } from "./look.ts";
import { createMoves, type Move, type Moves } from "./moves.ts";

type Scene = RenderContext<typeof deck>;

const TOP = 336;
const FOOT = 566;
const DOUBLE_CLICK_MS = 500;

const hasKeys = (): boolean => !matchMedia("(pointer: coarse)").matches;

/** Makes `face` a button for `move`. What it returns shows the move's turn, at `at`, for as long as it waits. */
function offerMove(face: Container, moves: Moves, move: Move, at: Point): () => void {
  let lastPressMs = -Infinity;
  face.eventMode = "static";
  face.cursor = "pointer";
  face.on("pointerdown", ({ button, ctrlKey, isTrusted, nativeEvent }) => {
    // On macOS a click with Control is a right-click.
    if (button !== 0 || ctrlKey) return;
    const { timeStamp } = nativeEvent as PointerEvent;
    // A move cannot be undone, and a double click would make two. A script means each of its clicks.
    if (isTrusted && timeStamp - lastPressMs < DOUBLE_CLICK_MS) return;
    lastPressMs = timeStamp;
    moves.add(move);
  });
  const badge = face.addChild(new Container({ position: at }));
  badge.addChild(new Graphics().roundRect(-34, -16, 68, 32, 16).fill(INK).stroke({ color: GOLD, width: 3 }));
  const turn = addText(badge, 0, 0, SMALL, 0.5, GOLD);
  return () => {
    const place = moves.placeOf(move);
    badge.visible = place > 0;
    turn.text = ["next", "2nd", "3rd"][place - 1] ?? `${place}th`;
  };
}

function createSlot({ ui, sim }: Scene, moves: Moves, slot: number): () => void {
  const face = ui.addChild(new Container({ x: 106 + 196 * slot, y: TOP }));
  face.on("pointerover", () => face.pivot.set(0, 5));
  face.on("pointerout", () => face.pivot.set(0, 0));
  face.addChild(new Graphics().roundRect(-94, 0, 188, 190, 10).fill(SNOW));
  const band = face.addChild(new Graphics().roundRect(-90, 4, 180, 56, 7).fill("white"));
  face.addChild(new Graphics().circle(-76, 2, 19).fill(GOLD).stroke({ color: INK, width: 3 }));
  const cost = addText(face, -76, 2, 26, 0.5, INK);
  const name = addText(face, 0, 37, SMALL);
  const lines = [0, 1, 2].map((line) => addText(face, 0, 82 + 29 * line, 25));
  if (hasKeys()) addText(face, 0, 171, SMALL, 0.5, "#8a94a3").text = `key ${slot + 1}`;
  const showTurn = offerMove(face, moves, slot, { x: 54, y: 0 });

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
    showTurn();
  };
}

export function createHand(scene: Scene): Draw {
  const { ui, sim } = scene;
  const moves = createMoves(scene);
  const slots = Array.from({ length: HAND_SIZE }, (_, slot) => createSlot(scene, moves, slot));
  const sleep = ui.addChild(new Container({ x: 688, y: FOOT }));
  sleep.addChild(new Graphics().roundRect(-100, -30, 200, 64, 10).fill(COLORS.travel));
  addText(sleep, 0, 2, 25).text = hasKeys() ? "Sleep (space)" : "Sleep";
  const showTurn = offerMove(sleep, moves, "sleep", { x: 60, y: -30 });
  ui.addChild(new Graphics().circle(40, FOOT, 26).fill(GOLD));
  const energy = addText(ui, 40, FOOT, 32, 0.5, INK);
  addText(ui, 74, FOOT, SMALL, 0, GOLD).text = "energy";
  const counts = addText(ui, 376, FOOT, SMALL, 0.5, "#9fb2cc");

  return ({ jumped }) => {
    moves.advance(jumped);
    for (const update of slots) update();
    showTurn();
    const { offer, draw, discard, played } = sim.world.resource(Piles);
    sleep.visible = !offer && !sim.outcome;
    energy.text = sim.world.resource(Traveller).energy;
    counts.text = `${draw.length} to draw · ${discard.length + played.length} discarded`;
  };
}

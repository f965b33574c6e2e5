/** The colours and the typeface, and the words for a card's effects. */
import { type Container, Text } from "pixi.js";
import type { Card, Effects } from "../cards.ts";

export const WIDTH = 800;
export const HEIGHT = 610;
/** The smallest type: 11 pixels on a phone that is 390 wide. */
export const SMALL = 23;
export const INK = "#16233a";
export const GOLD = "#ffd95e";
export const SNOW = "#f4f1e8";

export const COLORS: Record<keyof Effects, string> = {
  travel: "#3d86b8",
  health: "#d1495b",
  warmth: "#e07b2a",
  food: "#5b9a48",
  guard: "#7a6cb8",
  draw: "#5b6b82",
  energy: "#c99a12",
};

const WORDS: readonly (readonly [keyof Effects, string])[] = [
  ["travel", "miles"],
  ["food", "food"],
  ["warmth", "warmth"],
  ["guard", "guard"],
  ["health", "health"],
  ["draw", "card"],
  ["energy", "energy"],
];

/** Largest first, so the first gives the card its colour. */
export function effectsOf(card: Card): { text: string; color: string }[] {
  return WORDS.filter(([effect]) => card[effect] !== 0)
    .sort(([a], [b]) => card[b] - card[a])
    .map(([effect, word]) => ({
      text: `${card[effect] > 0 ? "+" : "−"}${Math.abs(card[effect])} ${word === "miles" && card[effect] === 1 ? "mile" : word}`,
      color: COLORS[effect],
    }));
}

/** `anchor` is which point of the text is at `x`: 0 for its left end, 1 for its right. */
export function addText(parent: Container, x: number, y: number, size: number, anchor = 0.5, tint = SNOW): Text {
  const style = { fontFamily: "Georgia, serif", fontWeight: "bold", fontSize: size, fill: "white" } as const;
  return parent.addChild(new Text({ x, y, style, tint, anchor: { x: anchor, y: 0.5 } }));
}

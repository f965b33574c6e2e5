/** The sizes, the colours and the typeface. */
import { type Container, Text } from "pixi.js";
import { HEIGHT, type Tile, WIDTH } from "../state.ts";

export const CELL = 16;
/** The heights of the bars above and below the map. */
export const HEADER = 64;
export const FOOTER = 120;
export const VIEW = { width: WIDTH * CELL, height: HEADER + HEIGHT * CELL + FOOTER };
/** 12 pixels on a phone that is 390 wide. */
const FONT_SIZE = 28;

export const INK = "#0d0b12";
export const CHALK = "#f4ecdc";
export const MARK = "#5ff0b0";
export const ALARM = "#ff7b72";
export const COLORS: Record<Tile, string> = {
  floor: "#383040",
  dirt: "#7a5639",
  granite: "#4b5160",
  iron: "#a9d6f5",
  gold: "#ffd23f",
};

/** `anchor` is which point of the text is at `x`: 0 for its left end, 1 for its right. */
export function addText(parent: Container, x: number, y: number, anchor: number, tint = CHALK): Text {
  const style = { fontFamily: "Verdana, sans-serif", fontWeight: "bold", fontSize: FONT_SIZE, fill: "white" } as const;
  return parent.addChild(new Text({ x, y, style, tint, anchor: { x: anchor, y: 0.5 } }));
}

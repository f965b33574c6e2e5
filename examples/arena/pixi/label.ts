/** Text in the arena's one typeface. Pixi draws it again only when it is given a different string. */
import { type Container, Text } from "pixi.js";
import { PAPER } from "./art/pen.ts";

/** The smallest type: 11 pixels on a phone that is 390 wide. */
const SMALL = 28;

export interface LabelOptions {
  readonly x?: number;
  readonly y?: number;
  /** Default: the smallest that can be read on a phone. */
  readonly size?: number;
  /** Which point of the text is at `x`: 0 for its left end, 1 for its right. Default: the middle. */
  readonly anchor?: number;
  readonly color?: string;
  readonly text?: string;
}

export function addLabel(
  parent: Container,
  { size = SMALL, anchor = 0.5, color = PAPER, ...rest }: LabelOptions,
): Text {
  const style = { fontFamily: "Georgia, serif", fontWeight: "bold", fontSize: size, fill: "white" } as const;
  return parent.addChild(new Text({ ...rest, style, tint: color, anchor: { x: anchor, y: 0.5 } }));
}

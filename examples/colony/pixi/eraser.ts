/** The button that turns the brush into an eraser, for those with no Shift key. The game never knows of it. */
import { Container, Graphics } from "pixi.js";
import type { RenderContext } from "ticktape/pixi";
import type colony from "../game.ts";
import { ALARM, addText, CHALK, COLORS, FOOTER, INK, VIEW } from "./look.ts";

export const ERASER_WIDTH = 150;
const HEIGHT = FOOTER - 16;

export interface Eraser {
  readonly isOn: boolean;
}

export function addEraser({ ui }: RenderContext<typeof colony>): Eraser {
  const eraser = { isOn: false };
  const at = { x: VIEW.width - ERASER_WIDTH - 14, y: VIEW.height - (FOOTER + HEIGHT) / 2 };
  const button = ui.addChild(new Container({ ...at, eventMode: "static", cursor: "pointer" }));
  const face = button.addChild(new Graphics({ tint: COLORS.floor }));
  face.roundRect(0, 0, ERASER_WIDTH, HEIGHT, 12).fill("white");
  const label = addText(button, ERASER_WIDTH / 2, HEIGHT / 2, 0.5);
  label.text = "Erase";

  button.on("pointerdown", (press) => {
    if (press.button !== 0) return;
    eraser.isOn = !eraser.isOn;
    face.tint = eraser.isOn ? ALARM : COLORS.floor;
    label.tint = eraser.isOn ? INK : CHALK;
  });
  return eraser;
}

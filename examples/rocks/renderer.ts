/** Lets `ticktape dev` and the viewer use the game's own drawing. */
import { defineRenderer } from "ticktape/browser";
import game, { Space } from "./game.ts";
import { draw } from "./src/draw.ts";
import { HEIGHT, WIDTH } from "./src/rocks.ts";

const HINT_TICKS = 600;
const KEY_HINT = "← →: turn    ↑: thrust    Space: fire";
const TOUCH_HINT = "Drag on the left: sideways to turn, up to thrust\nHold on the right to fire";

export default defineRenderer(game, {
  width: WIDTH,
  height: HEIGHT,
  bindings: {
    left: ["ArrowLeft", "DragLeftX-"],
    right: ["ArrowRight", "DragLeftX+"],
    thrust: ["ArrowUp", "DragLeftY-"],
    fire: ["Space", "TouchRight"],
  },
  setup({ element, sim }) {
    const canvas = element.appendChild(document.createElement("canvas"));
    Object.assign(canvas, { width: 2 * WIDTH, height: 2 * HEIGHT, style: "display: block; width: 100%" });
    const pen = canvas.getContext("2d");
    const hint = element.appendChild(document.createElement("p"));
    hint.textContent = matchMedia("(pointer: coarse)").matches ? TOUCH_HINT : KEY_HINT;
    hint.style.cssText = `position: absolute; inset: auto 0 4%; margin: 0; pointer-events: none;
      font: 14px/1.4 system-ui, sans-serif; color: #b7c4e2; text-align: center; white-space: pre-wrap`;
    return () => {
      hint.hidden = sim.tick >= HINT_TICKS || sim.outcome !== null;
      if (pen) draw(pen, sim.world.external(Space));
    };
  },
});

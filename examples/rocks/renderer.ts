/** Lets `ticktape dev` and the viewer use the game's own drawing. */
import { defineRenderer } from "ticktape/browser";
import game, { Space } from "./game.ts";
import { draw } from "./src/draw.ts";
import { HEIGHT, WIDTH } from "./src/rocks.ts";

export default defineRenderer(game, {
  width: WIDTH,
  height: HEIGHT,
  bindings: { left: ["ArrowLeft"], right: ["ArrowRight"], thrust: ["ArrowUp"], fire: ["Space"] },
  setup({ element, sim }) {
    const canvas = element.appendChild(document.createElement("canvas"));
    Object.assign(canvas, { width: 2 * WIDTH, height: 2 * HEIGHT, style: "display: block; width: 100%" });
    const pen = canvas.getContext("2d");
    return () => pen && draw(pen, sim.world.external(Space));
  },
});

/** Draws the colony. A miner takes the colour of what it carries, and leans into the rock that it digs. */
import { Graphics, GraphicsContext } from "pixi.js";
import { defineRenderer } from "ticktape/pixi";
import game from "../game.ts";
import { Bag, Jobs, Position } from "../state.ts";
import { addBrush } from "./brush.ts";
import { addEraser } from "./eraser.ts";
import { CELL, COLORS, HEADER, INK, VIEW } from "./look.ts";
import { createMap } from "./map.ts";
import { createStatus } from "./status.ts";

export default defineRenderer(game, {
  ...VIEW,
  background: INK,

  setup(scene) {
    const { stage, follow, rng } = scene;
    stage.y = HEADER;
    const map = createMap(scene);
    const body = new GraphicsContext().circle(0, 0, 2.6).fill("white").stroke({ color: INK, width: 0.8 });
    follow([Position, Bag, Jobs], {
      // Each has a spot of its own within a cell, so that a crowd looks like one.
      create: () => new Graphics({ context: body, pivot: { x: 10 * rng.next() - 5, y: 10 * rng.next() - 5 } }),
      at({ x, y }, _bag, { queue }) {
        const job = queue.at(0);
        const [face, lean] = job?.kind === "dig" ? [job, job.effort % 2 ? 0.35 : 0.15] : [{ x, y }, 0];
        return { x: (x + 0.5 + lean * (face.x - x)) * CELL, y: (y + 0.5 + lean * (face.y - y)) * CELL };
      },
      update(miner, _at, { items }) {
        const carried = items.at(-1);
        miner.tint = carried ? COLORS[carried.ore] : "#f08a6c";
      },
    });
    const eraser = addEraser(scene);
    addBrush(scene, eraser);
    const status = createStatus(scene, eraser);
    return () => {
      map();
      status();
    };
  },
});

/**
 * Draws the arena: a wizard's night in three ruins. Whatever a player must see is read from state, so the picture is
 * right when paused, loaded or scrubbed. Only `feedback.ts` remembers anything from one frame to the next.
 */
import { defineRenderer } from "ticktape/pixi";
import game from "../game.ts";
import { HEIGHT, WIDTH } from "../state.ts";
import { createActors } from "./actors.ts";
import { bakeAtlas } from "./art/atlas.ts";
import { WALL } from "./art/floors.ts";
import { INK } from "./art/pen.ts";
import { bindings } from "./bindings.ts";
import { createFeedback } from "./feedback.ts";
import { createHud, HUD_HEIGHT } from "./hud.ts";
import { createNotices } from "./notices.ts";
import { createScenery } from "./scenery.ts";

export default defineRenderer(game, {
  width: WIDTH + 2 * WALL,
  height: HUD_HEIGHT + HEIGHT + 2 * WALL,
  background: INK,
  bindings,
  setup(context) {
    const { app, stage } = context;
    const atlas = bakeAtlas();
    stage.once("destroyed", () => atlas.source.destroy());
    stage.position.set(WALL, HUD_HEIGHT + WALL);
    // Spares Pixi a walk through every sprite at each move of the pointer.
    stage.eventMode = "none";
    app.renderer.events.cursorStyles.default = "crosshair";

    // From the back to the front.
    const parts = [
      createScenery(context, atlas),
      createActors(context, atlas),
      createFeedback(context, atlas),
      createNotices(context),
      createHud(context, atlas),
    ];
    return (frame) => {
      for (const draw of parts) draw(frame);
    };
  },
});

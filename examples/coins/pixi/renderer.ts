/** Draws the coins game. All but the sparkles comes from the world, so it is right at any tick of a replay. */
import { Text } from "pixi.js";
import { defineRenderer } from "ticktape/pixi";
import game, { Coin, Player, Position, Score, WIDTH } from "../game.ts";
import { drawCoin, drawFrog, drawMeadow, GROUND, MARGIN } from "./art.ts";
import { createSparkles } from "./sparkles.ts";

export default defineRenderer(game, {
  width: WIDTH + 2 * MARGIN,
  height: 200,
  background: "#8fd8f2",
  bindings: { moveX: [["ArrowLeft", "ArrowRight"], ["KeyA", "KeyD"], ["Pad14", "Pad15"], "Stick0", "DragX"] },

  setup({ stage, ui, sim, rng, follow }) {
    // The game's (0, 0) is the left end of the path.
    stage.position.set(MARGIN, GROUND);
    stage.addChild(drawMeadow());

    follow([Position, Coin], {
      create: drawCoin,
      at: ({ x }) => ({ x, y: -15 + 2 * Math.sin(sim.tick / 12 + x) }),
      update: (coin, { x }) => coin.scale.set(0.25 + 0.75 * Math.abs(Math.cos(sim.tick / 16 + x)), 1),
    });

    const sparkles = createSparkles(stage, rng);
    follow([Position, Player], {
      create: drawFrog,
      at: (position) => position,
      update(frog, { x }) {
        // It waddles by distance and breathes by tick, so it needs no animation state.
        frog.rotation = 0.12 * Math.sin((x * Math.PI) / 10);
        frog.scale.y = 1 + 0.04 * Math.sin(sim.tick / 10);
        sparkles.source.x = x;
      },
    });

    const style = { fontFamily: "Trebuchet MS, sans-serif", fontWeight: "bold", fill: "#27455c" } as const;
    const score = ui.addChild(new Text({ x: 10, y: 7, style: { ...style, fontSize: 13 } }));
    const message = ui.addChild(new Text({ x: MARGIN + WIDTH / 2, y: 62, anchor: 0.5, style }));
    const hint = `Fetch five coins ${matchMedia("(pointer: coarse)").matches ? "by dragging sideways" : "with ← and →"}`;

    return ({ events, delta, jumped }) => {
      const { points } = sim.world.resource(Score);
      score.text = `${points} / 50`;
      message.text = sim.outcome ? "You win!" : points === 0 ? hint : "";
      message.style.fontSize = sim.outcome ? 32 : 13;

      if (jumped) sparkles.clear();
      for (const { type } of events) if (type === "coin") sparkles.burst(sim.outcome ? 60 : 12);
      sparkles.advance(delta);
    };
  },
});

/** Draws the game and names its controls. It only reads the world, so it is right at any tick of a replay. */
import { Text } from "pixi.js";
import { defineRenderer } from "ticktape/pixi";
import game, { Basket, GOAL, GROUND, LIVES, Position, Score, Star, WIDTH } from "../game.ts";
import { drawBasket, drawNight, drawStar } from "./art.ts";

export default defineRenderer(game, {
  width: WIDTH,
  height: GROUND + 20,
  background: "#171a3d",
  bindings: { moveX: [["ArrowLeft", "ArrowRight"], ["KeyA", "KeyD"], "Stick0", "DragX"] },

  setup({ stage, ui, sim, rng, follow }) {
    stage.addChild(drawNight(rng));
    follow([Position, Star], {
      create: drawStar,
      at: (position) => position,
      update(star, { y }) {
        star.rotation = y / 30;
      },
    });
    follow([Position, Basket], { create: drawBasket, at: (position) => position });

    const style = { fontFamily: "Trebuchet MS, sans-serif", fontSize: 12, fill: "#fff3c4" };
    const score = ui.addChild(new Text({ x: 8, y: 6, style }));
    const lives = ui.addChild(new Text({ x: WIDTH - 8, y: 6, anchor: { x: 1, y: 0 }, style }));
    const message = ui.addChild(new Text({ x: WIDTH / 2, y: 80, anchor: 0.5, style: { ...style, fontSize: 16 } }));
    const hint = matchMedia("(pointer: coarse)").matches ? "Drag to catch the stars" : "Catch the stars with ← and →";

    return () => {
      const { caught, missed } = sim.world.resource(Score);
      score.text = `★ ${caught} / ${GOAL}`;
      lives.text = "♥".repeat(Math.max(LIVES - missed, 0));
      if (sim.outcome) message.text = sim.outcome.result === "win" ? "You win!" : "Game over";
      else message.text = caught + missed === 0 ? hint : "";
    };
  },
});

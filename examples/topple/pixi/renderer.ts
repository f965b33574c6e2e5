/** Draws topple. It reads the bodies from Rapier and changes none, so it is right at any tick of a replay. */
import { Graphics, Text } from "pixi.js";
import { defineRenderer } from "ticktape/pixi";
import game, { Ball, Block, CANNON, Cannon, FLIGHT_SECONDS, Gem, HEIGHT, WIDTH } from "../game.ts";
import { Body, bodyOf, GRAVITY } from "../physics.ts";
import { drawBall, drawBarrel, drawBlock, drawCoast, drawGem, drawWheel, GEM_COLOR, INK } from "./art.ts";

const AIM_DOTS = 14;

export default defineRenderer(game, {
  width: WIDTH,
  height: HEIGHT,
  background: "#ffd9b0",
  bindings: { aim: ["Mouse", "Touch"], fire: ["Mouse0", "Touch", "Space"] },

  setup({ stage, ui, sim, follow }) {
    stage.addChild(drawCoast());
    const arc = stage.addChild(new Graphics());

    type Handle = { readonly handle: number };
    const onBody = {
      at: (body: Handle) => bodyOf(sim.world, body).translation(),
      update(picture: Graphics, body: Handle) {
        picture.rotation = bodyOf(sim.world, body).rotation();
      },
    };
    follow([Body, Block], { ...onBody, create: (_, block) => drawBlock(block) });
    follow([Body, Gem], { ...onBody, create: drawGem });
    follow([Body, Ball], { ...onBody, create: drawBall });

    const barrel = stage.addChild(drawBarrel());
    stage.addChild(drawWheel());

    const style = { fontFamily: "Trebuchet MS, sans-serif", fontWeight: "bold", fill: INK } as const;
    const message = ui.addChild(new Text({ x: WIDTH / 2, y: 16, anchor: 0.5, style }));
    const hint = `${matchMedia("(pointer: coarse)").matches ? "Tap the towers" : "Point and fire"} to bring the gems down`;
    const tally = ui.addChild(new Graphics());

    return () => {
      const { vx, vy, balls } = sim.world.resource(Cannon);
      barrel.rotation = Math.atan2(vy, vx);
      arc.clear();
      for (let dot = 2; dot <= AIM_DOTS && balls > 0 && !sim.outcome; dot++) {
        const t = (FLIGHT_SECONDS * dot) / AIM_DOTS;
        const [x, y] = [CANNON.x + vx * t, CANNON.y + vy * t + (GRAVITY * t * t) / 2];
        arc.circle(x, y, 1.5).fill({ color: INK, alpha: 0.35 });
      }

      tally.clear();
      for (let ball = 0; ball < balls; ball++) tally.circle(16 + 14 * ball, 16, 5).fill(INK);
      for (let gem = 0; gem < sim.world.count(Gem); gem++)
        tally.roundRect(WIDTH - 22 - 14 * gem, 11, 10, 10, 2).fill(GEM_COLOR);

      const ending = sim.outcome?.result === "win" ? "You win!" : "Out of balls";
      message.text = sim.outcome ? ending : hint;
      message.style.fontSize = sim.outcome ? 24 : 14;
    };
  },
});

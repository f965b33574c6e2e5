/** The pictures, drawn in code. */
import { FillGradient, Graphics } from "pixi.js";
import type { Rng } from "ticktape";
import { GROUND, WIDTH } from "../game.ts";

/** `rng` is the renderer's own stream: drawing from it cannot change the game. */
export function drawNight(rng: Rng): Graphics {
  const sky = new FillGradient({}).addColorStop(0, "#171a3d").addColorStop(1, "#64397a");
  const art = new Graphics().rect(0, 0, WIDTH, GROUND).fill(sky);
  for (let count = 0; count < 60; count++) {
    art.circle(rng.int(0, WIDTH), rng.int(0, 130), 0.6).fill({ color: "white", alpha: rng.next() });
  }
  art.circle(262, 46, 20).fill("#fff3c418").circle(262, 46, 13).fill("#fff3c4");
  art.ellipse(50, GROUND, 120, 46).ellipse(270, GROUND, 110, 34).fill("#2f2a5e");
  art.ellipse(170, GROUND, 100, 22).fill("#25234f");
  return art.rect(0, GROUND, WIDTH, 50).fill("#16333f").rect(0, GROUND, WIDTH, 2).fill("#3b8574");
}

export function drawStar(): Graphics {
  return new Graphics().circle(0, 0, 10).fill("#ffd84a22").star(0, 0, 5, 7, 3.4).fill("#ffd84a");
}

export function drawBasket(): Graphics {
  const art = new Graphics().poly([-18, 0, 18, 0, 13, 16, -13, 16]).fill("#c9824a");
  art.rect(-15, 6, 30, 1.5).rect(-13, 11, 26, 1.5).fill("#9c5d33");
  return art.roundRect(-20, -2, 40, 5, 2.5).fill("#f0b273");
}

/** The pictures, drawn in code. The ground is at y = 0, and up is negative. */
import { Graphics } from "pixi.js";
import { WIDTH } from "../game.ts";

/** Room beside the path, so that a coin at either end shows whole. */
export const MARGIN = 20;
export const GROUND = 160;

export function drawMeadow(): Graphics {
  const art = new Graphics();
  const band = (y: number, height: number) => art.rect(-MARGIN, y, WIDTH + 2 * MARGIN, height);
  band(-110, 110).fill("#a6e1f3");
  band(-75, 75).fill("#c2ecf3");
  art.circle(285, -125, 24).fill("#fff6c266").circle(285, -125, 16).fill("#fff0a0");
  for (const x of [60, 195]) {
    const y = -118 - x / 12;
    art.roundRect(x, y, 50, 11, 6).circle(x + 17, y + 1, 9);
    art.circle(x + 31, y, 11).fill("white");
  }
  art.ellipse(40, 0, 110, 58).ellipse(260, 0, 130, 46).fill("#9fdcb4");
  art.ellipse(150, 0, 90, 28).ellipse(330, 0, 70, 32).fill("#7fcd98");
  for (const x of [12, 108, 262]) {
    art.rect(x - 2, -30, 4, 30).fill("#96704f");
    art.circle(x, -42, 13).circle(x - 9, -32, 10);
    art.circle(x + 9, -32, 10).fill("#52b07a");
    art
      .circle(x - 5, -41, 1.6)
      .circle(x + 8, -33, 1.6)
      .fill("#f2737f");
  }
  band(0, 40).fill("#a9774f");
  for (let x = -MARGIN; x <= WIDTH + MARGIN; x += 12) {
    art.circle(x, 6.5, 6.5).fill("#58b653");
    art.ellipse(x + 5, 26 + 8 * Math.sin(x * 7), 2.5, 1.5).fill("#916240");
  }
  return band(0, 5).fill("#7ad35f");
}

export function drawFrog(): Graphics {
  const art = new Graphics();
  art.ellipse(-8, -1.5, 5, 2).ellipse(8, -1.5, 5, 2).fill("#1e7a4a");
  art.ellipse(0, -9, 11, 9).circle(-5, -18, 4.6).circle(5, -18, 4.6).fill("#2a9d5c");
  art.ellipse(0, -4, 6.5, 3.6).fill("#e6f7c0");
  art.circle(-5, -18, 3.2).circle(5, -18, 3.2).fill("white");
  art.circle(-4.6, -18, 1.7).circle(4.6, -18, 1.7).fill("#17302a");
  art.circle(-7, -11, 1.7).circle(7, -11, 1.7).fill("#ff9aa8");
  return art.moveTo(-4, -12).quadraticCurveTo(0, -8, 4, -12).stroke({ color: "#17302a", width: 1, cap: "round" });
}

export function drawCoin(): Graphics {
  const art = new Graphics().circle(0, 0, 7).fill("#e09a1a").circle(0, 0, 5.5).fill("#ffd84a");
  return art.star(0, 0, 5, 4, 1.8).fill("#fff7cf");
}

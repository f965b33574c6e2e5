/** The pictures of topple. Each is centred on its body. */
import { Graphics } from "pixi.js";
import { BALL_RADIUS, CANNON, GEM_SIZE, HEIGHT, LEDGE, WIDTH } from "../game.ts";

export const INK = "#3b3355";
export const GEM_COLOR = "#21c7b0";

export function drawCoast(): Graphics {
  const coast = new Graphics().circle(150, 215, 62).fill("#fff3cf").rect(0, 236, WIDTH, HEIGHT).fill("#6fb1d0");
  for (const [x, y] of [
    [110, 62],
    [300, 34],
    [410, 70],
  ])
    coast
      .roundRect(x, y, 58, 12, 6)
      .fill("#fff1e0")
      .circle(x + 24, y + 2, 10)
      .fill("#fff1e0");
  const top = LEDGE.y - LEDGE.height / 2;
  return coast
    .poly([0, 202, 82, 202, 100, HEIGHT, 0, HEIGHT])
    .poly([LEDGE.x - 60, LEDGE.y, LEDGE.x + 60, LEDGE.y, LEDGE.x + 40, HEIGHT, LEDGE.x - 40, HEIGHT])
    .fill("#7a6a8c")
    .roundRect(LEDGE.x - LEDGE.width / 2, top, LEDGE.width, LEDGE.height, 3)
    .roundRect(-4, 198, 90, 9, 3)
    .fill("#7fb069");
}

export function drawBlock({ width, height }: { readonly width: number; readonly height: number }): Graphics {
  return new Graphics()
    .roundRect(-width / 2, -height / 2, width, height, 1.5)
    .fill(width > height ? "#c96f4a" : "#e8a864")
    .stroke({ color: "#8a4a32", width: 1, alignment: 1 });
}

export function drawGem(): Graphics {
  const half = GEM_SIZE / 2;
  return new Graphics()
    .roundRect(-half, -half, GEM_SIZE, GEM_SIZE, 3)
    .fill(GEM_COLOR)
    .poly([0, -4.5, 4.5, 0, 0, 4.5, -4.5, 0])
    .fill("#d6fff7");
}

export function drawBall(): Graphics {
  return new Graphics().circle(0, 0, BALL_RADIUS).fill(INK).circle(-3, -3, 2).fill("#8d84ad");
}

export function drawBarrel(): Graphics {
  return new Graphics({ ...CANNON }).roundRect(-12, -9, 38, 18, 8).roundRect(21, -11, 7, 22, 2).fill(INK);
}

export function drawWheel(): Graphics {
  return new Graphics({ x: CANNON.x, y: CANNON.y + 3 }).circle(0, 0, 9).fill("#c96f4a").circle(0, 0, 3).fill(INK);
}

/** The game's own page: its keys and its loop. */
import { draw } from "./draw.ts";
import { Rocks } from "./rocks.ts";

const pen = document.querySelector("canvas")?.getContext("2d");
const keys = new Set<string>();
let game = new Rocks();
let lastMs: number | undefined;

window.addEventListener("keydown", ({ code }) => {
  keys.add(code);
  if (code === "Enter") game = new Rocks();
});
window.addEventListener("keyup", ({ code }) => keys.delete(code));
window.addEventListener("blur", () => keys.clear());

requestAnimationFrame(function loop(nowMs) {
  game.update(Math.min(nowMs - (lastMs ?? nowMs), 50) / 1000, {
    left: keys.has("ArrowLeft"),
    right: keys.has("ArrowRight"),
    thrust: keys.has("ArrowUp"),
    fire: keys.has("Space"),
  });
  lastMs = nowMs;
  if (pen) draw(pen, game);
  requestAnimationFrame(loop);
});

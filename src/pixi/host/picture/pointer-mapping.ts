/** Completes a mapping between the page and the world from whatever part of it a renderer gives. */
import type { Point } from "../../../core/index.ts";
import type { PointerMapping, View } from "./renderer.ts";

const MAX_STEPS = 20;
const CLOSE_ENOUGH_PIXELS = 1e-3;

export function completeMapping(
  element: HTMLElement,
  { width, height }: Pick<View, "width" | "height">,
  given: PointerMapping,
): Required<PointerMapping> {
  function inView(clientX: number, clientY: number): Point {
    const box = element.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    return width && height ? { x: (x * width) / box.width, y: (y * height) / box.height } : { x, y };
  }
  function toWorld(clientX: number, clientY: number): Point {
    const { x, y } = given.toWorld ? given.toWorld(clientX, clientY) : inView(clientX, clientY);
    return { x, y };
  }

  /** Newton's method, from the middle of the view. One step solves a flat camera, and a few more a perspective. */
  function findClient(x: number, y: number): Point {
    const box = element.getBoundingClientRect();
    const at = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    for (let step = 0; step < MAX_STEPS; step++) {
      const [here, right, below] = [toWorld(at.x, at.y), toWorld(at.x + 1, at.y), toWorld(at.x, at.y + 1)];
      const [a, b, c, d] = [right.x - here.x, below.x - here.x, right.y - here.y, below.y - here.y];
      const across = (d * (x - here.x) - b * (y - here.y)) / (a * d - b * c);
      const down = (a * (y - here.y) - c * (x - here.x)) / (a * d - b * c);
      const distance = Math.abs(across) + Math.abs(down);
      // A long step could pass the horizon.
      const share = Math.min(1, (box.width + box.height) / 8 / distance);
      at.x += across * share;
      at.y += down * share;
      if (!(distance > CLOSE_ENOUGH_PIXELS)) break;
    }
    return at;
  }

  return {
    toWorld,
    toClient: (x, y) => given.toClient?.(x, y) ?? findClient(x, y),
    isOverUi: (clientX, clientY) => given.isOverUi?.(clientX, clientY) ?? false,
  };
}

/** Completes a mapping between the page and the world from whatever part of it a renderer gives. */
import type { Point } from "../../../core/index.ts";
import type { PointerMapping, View } from "./renderer.ts";

const MAX_STEPS = 100;
const CLOSE_ENOUGH_PIXELS = 1e-3;
const NOWHERE: Point = { x: Number.NaN, y: Number.NaN };
/** As shares of the view's height. The middle may be sky. */
const STARTS = [0.5, 0.95, 0.05];

/** A point with no counterpart has NaN for both coordinates. */
export interface CompleteMapping extends Required<PointerMapping> {
  toWorld(clientX: number, clientY: number): Point;
}

export function completeMapping(
  element: HTMLElement,
  { width, height }: Pick<View, "width" | "height">,
  given: PointerMapping,
): CompleteMapping {
  function inView(clientX: number, clientY: number): Point {
    const box = element.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    return width && height ? { x: (x * width) / box.width, y: (y * height) / box.height } : { x, y };
  }
  function toWorld(clientX: number, clientY: number): Point {
    const { x, y } = given.toWorld ? (given.toWorld(clientX, clientY) ?? NOWHERE) : inView(clientX, clientY);
    return { x, y };
  }

  /** Newton's method. One step solves a flat camera, and a few more a perspective. */
  function findClient(x: number, y: number): Point {
    function missOf(client: Point): number {
      const world = toWorld(client.x, client.y);
      return Math.hypot(world.x - x, world.y - y);
    }
    const { left, top, width, height } = element.getBoundingClientRect();
    const starts = STARTS.map((share) => ({ x: left + width / 2, y: top + height * share }));
    let at = starts.find((start) => Number.isFinite(missOf(start)));
    let share = 1;
    for (let step = 0; at && step < MAX_STEPS; step++) {
      const [here, right, below] = [toWorld(at.x, at.y), toWorld(at.x + 1, at.y), toWorld(at.x, at.y + 1)];
      const [a, b, c, d] = [right.x - here.x, below.x - here.x, right.y - here.y, below.y - here.y];
      const across = (d * (x - here.x) - b * (y - here.y)) / (a * d - b * c);
      const down = (a * (y - here.y) - c * (x - here.x)) / (a * d - b * c);
      if (!Number.isFinite(across + down)) break;
      const next: Point = { x: at.x + across * share, y: at.y + down * share };
      if (Math.hypot(across, down) < CLOSE_ENOUGH_PIXELS) return next;
      // A step that passes the horizon, or overshoots, is tried again at half its length.
      if (missOf(next) < missOf(at)) [at, share] = [next, 1];
      else share /= 2;
    }
    return NOWHERE;
  }

  return {
    toWorld,
    toClient: (x, y) => given.toClient?.(x, y) ?? findClient(x, y),
    isOverUi: (clientX, clientY) => given.isOverUi?.(clientX, clientY) ?? false,
  };
}

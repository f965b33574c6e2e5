/** Plane geometry that gives the same bits in every engine: `Math.sqrt` is exact, and angles go through `math`. */
import { math, type Point } from "ticktape";

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Point, b: Point): number {
  return lengthOf(b.x - a.x, b.y - a.y);
}

export function angleTo(from: Point, to: Point): number {
  return math.atan2(to.y - from.y, to.x - from.x);
}

export function polar(angle: number, length: number): Point {
  return { x: math.cos(angle) * length, y: math.sin(angle) * length };
}

/** The velocities of `count` shots, `gap` radians apart and centred on `angle`. */
export function fan(angle: number, count: number, gap: number, speed: number): Point[] {
  const velocities: Point[] = [];
  for (let shot = 0; shot < count; shot++) velocities.push(polar(angle + (shot - (count - 1) / 2) * gap, speed));
  return velocities;
}

/** The first of the nearest. `points` must not be empty. */
export function nearest<P extends Point>(points: readonly P[], x: number, y: number): P {
  let best = points[0];
  for (let index = 1; index < points.length; index++) {
    const point = points[index];
    if (lengthOf(point.x - x, point.y - y) < lengthOf(best.x - x, best.y - y)) best = point;
  }
  return best;
}

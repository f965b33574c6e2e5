/** The map's geometry. It knows nothing of what the cells hold. */
import type { Point } from "ticktape";
import { CAMP, HEIGHT, WIDTH } from "./state.ts";

/** A cell's place in an array that has the map row by row. */
export function indexOf({ x, y }: Point): number {
  return y * WIDTH + x;
}

/** The part of the map between two corners, both included, row by row. */
export function cellsBetween(a: Point, b: Point): Point[] {
  const cells: Point[] = [];
  const [left, right] = [Math.max(Math.min(a.x, b.x), 0), Math.min(Math.max(a.x, b.x), WIDTH - 1)];
  const [top, bottom] = [Math.max(Math.min(a.y, b.y), 0), Math.min(Math.max(a.y, b.y), HEIGHT - 1)];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) cells.push({ x, y });
  return cells;
}

export function cellsAround({ x, y }: Point, radius: number): Point[] {
  return cellsBetween({ x: x - radius, y: y - radius }, { x: x + radius, y: y + radius }).filter(
    (cell) => (cell.x - x) * (cell.x - x) + (cell.y - y) * (cell.y - y) <= radius * (radius + 1),
  );
}

export const ALL_CELLS: readonly Point[] = cellsBetween({ x: 0, y: 0 }, { x: WIDTH - 1, y: HEIGHT - 1 });
export const CAMP_CELLS: readonly Point[] = cellsAround(CAMP, CAMP.radius);

const NEIGHBOURS: readonly (readonly Point[])[] = ALL_CELLS.map((cell) =>
  cellsAround(cell, 1).filter(({ x, y }) => (x === cell.x) !== (y === cell.y)),
);

/** The cells that share a side with this one. */
export function neighboursOf(cell: Point): readonly Point[] {
  return NEIGHBOURS[indexOf(cell)];
}

/** Makes the map. Each chunk has a fresh stream, so it depends on the seed and its own place, and on no other chunk. */
import type { Point, Rng } from "ticktape";
import { ALL_CELLS, CAMP_CELLS, cellsBetween, neighboursOf } from "./cells.ts";
import { CAMP, HEIGHT, type Tile, WIDTH } from "./state.ts";

const CHUNK = 8;
/** A chunk has gold if its middle is this many steps from that of the camp. */
const GOLD_DISTANCE = 14;

export const CHUNKS: readonly (readonly Point[])[] = ALL_CELLS.filter(
  ({ x, y }) => x % CHUNK === 0 && y % CHUNK === 0,
).map((corner) => cellsBetween(corner, { x: corner.x + CHUNK - 1, y: corner.y + CHUNK - 1 }));

/** A random walk that stays in the chunk. */
function vein(rng: Rng, chunk: readonly Point[], length: number): Point[] {
  const cells = [rng.pick(chunk)];
  while (cells.length < length) {
    const ways = neighboursOf(cells[cells.length - 1]);
    cells.push(rng.pick(ways.filter((way) => chunk.some(({ x, y }) => x === way.x && y === way.y))));
  }
  return cells;
}

export function generateRows(rng: Rng): Tile[][] {
  const rows = Array.from({ length: HEIGHT }, () => Array.from({ length: WIDTH }, (): Tile => "dirt"));
  function paint(cells: readonly Point[], tile: Tile): void {
    for (const { x, y } of cells) rows[y][x] = tile;
  }

  for (const chunk of CHUNKS) {
    const [{ x, y }] = chunk;
    const local = rng.fresh(`chunk ${x},${y}`);
    const distance = Math.abs(x + CHUNK / 2 - CAMP.x) + Math.abs(y + CHUNK / 2 - CAMP.y);
    if (local.chance(0.4)) paint(vein(local, chunk, 30), "floor");
    paint(vein(local, chunk, 12), "granite");
    paint(vein(local, chunk, 9), "iron");
    if (distance >= GOLD_DISTANCE) paint(vein(local, chunk, 4), "gold");
  }
  paint(CAMP_CELLS, "floor");
  return rows;
}

/** Every cell that a miner can walk to is lit, and so is the rock around it. */
import type { World } from "ticktape";
import { ALL_CELLS, cellsAround, indexOf } from "./cells.ts";
import { type Flow, ToCamp, UNREACHABLE } from "./paths.ts";
import { Fog, HARDNESS, Orders, Terrain } from "./state.ts";

const LAMP_RADIUS = 4;

/** `before` is `ToCamp` as it was before the digging. A mark goes when light shows that there is nothing to dig. */
export function liftFog(world: World, before?: Flow): void {
  const now = world.derived(ToCamp);
  const { tiles } = world.resource(Terrain);
  const { lit } = world.resource(Fog);
  const { marks } = world.resource(Orders);
  const reaches = (flow: Flow | undefined, index: number): boolean => !!flow && flow[index] !== UNREACHABLE;
  for (const cell of ALL_CELLS) {
    if (!reaches(now, indexOf(cell)) || reaches(before, indexOf(cell))) continue;
    for (const { x, y } of cellsAround(cell, LAMP_RADIUS)) {
      if (lit.get(x, y)) continue;
      lit.set(x, y, true);
      if (!HARDNESS[tiles.get(x, y)]) marks.set(x, y, "none");
    }
  }
}

/** What the miners find their way by. It is all derived, so none of it is saved or hashed, or can be out of date. */
import { derived, type Point } from "ticktape";
import { ALL_CELLS, CAMP_CELLS, indexOf, neighboursOf } from "./cells.ts";
import { Orders, Position, Terrain } from "./state.ts";

export const UNREACHABLE = 0xffff;

/** For each cell, the steps to the nearest goal. A typed array cannot be locked, so this type forbids writing to it. */
export type Flow = ArrayLike<number>;

function flowTo(goals: readonly Point[], isFloor: ArrayLike<number>): Flow {
  const steps = new Uint16Array(ALL_CELLS.length).fill(UNREACHABLE);
  for (const goal of goals) steps[indexOf(goal)] = 0;
  const reached = [...goals];
  for (const cell of reached) {
    for (const next of neighboursOf(cell)) {
      if (!isFloor[indexOf(next)] || steps[indexOf(next)] !== UNREACHABLE) continue;
      steps[indexOf(next)] = steps[indexOf(cell)] + 1;
      reached.push(next);
    }
  }
  return steps;
}

const Floor = derived("Floor", [Terrain], ({ world }): ArrayLike<number> => {
  const { tiles } = world.resource(Terrain);
  return new Uint8Array(ALL_CELLS.map(({ x, y }) => Number(tiles.get(x, y) === "floor")));
});

export const ToCamp = derived("ToCamp", [Floor], ({ world }) => flowTo(CAMP_CELLS, world.derived(Floor)));

/** It leads to the floor beside a mark that nobody has taken. */
export const ToWork = derived("ToWork", [Floor, Orders], ({ world }) => {
  const { marks } = world.resource(Orders);
  const isFloor = world.derived(Floor);
  const faces = ALL_CELLS.filter(({ x, y }) => marks.get(x, y) === "open").flatMap(neighboursOf);
  const stands = faces.filter((cell) => isFloor[indexOf(cell)]);
  return flowTo(stands, isFloor);
});

/** How many miners stand in each cell that has any, by the cell's index. */
export const Crowd = derived("Crowd", [Position], ({ world }): ReadonlyMap<number, number> => {
  const crowd = new Map<number, number>();
  world.each([Position], (at) => crowd.set(indexOf(at), (crowd.get(indexOf(at)) ?? 0) + 1));
  return crowd;
});

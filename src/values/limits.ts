/** Bounds on state that comes from outside. docs/limits.md lists every limit. */
import { fail } from "./failure.ts";

/** A deadline must fit an `i32` field. Over a year at 60 ticks a second. */
export const MAX_TICK = 0x7fffffff;
/** Far enough below 2^53, where adding one changes nothing and a stream would repeat one number for ever. */
export const MAX_DRAWS = 1e15;
export const MAX_TICK_RATE = 1000;
export const MAX_PLAYER = 255;
export const MAX_POINTER = 1e9;
/** How many events a sim keeps. */
export const JOURNAL_CAPACITY = 10_000;
export const MAX_FILE_ENTITIES = 1_000_000;
export const MAX_LIST_ITEMS = 1_000_000;
/** A new key moves those after it. */
export const MAX_MAP_ENTRIES = 100_000;
export const MAX_GRID_CELLS = 4096 * 4096;

export function expectWithin(count: number, limit: number, place: string, unit: string): void {
  if (count > limit) fail("bad-value", `${place}: ${count} is over the limit of ${limit} ${unit}`);
}

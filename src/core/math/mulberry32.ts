/** The generator of every random stream. It imports nothing, so a page's first script can use it. */

export const OUTCOMES = 0x100000000;

/** Output number `draw` of mulberry32, whose state is the seed plus a constant per draw. */
export function mulberry32(seed: number, draw: number): number {
  const state = (seed + Math.imul(draw, 0x6d2b79f5)) | 0;
  const mixed = Math.imul(state ^ (state >>> 15), state | 1);
  const folded = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
  return (folded ^ (folded >>> 14)) >>> 0;
}

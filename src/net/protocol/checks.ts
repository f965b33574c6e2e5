/** Checks travel in blocks of a quarter of a second, as one text, so the relay compares two blocks as it would two words. */

export const CHECK_LENGTH = 8;
/** In place of the check of a tick that did not finish. */
export const CRASHED = "crashed!";
/** In place of the check of a tick before the save that a room opened from. */
export const BEFORE_THE_SAVE = "--------";
/** How far back the relay can compare: three minutes, which is longer than a client tries to come back. */
export const KEPT_BLOCKS = 720;

/** Block 0 begins with tick 0. */
export function blockTicksOf(tickRate: number): number {
  return Math.ceil(tickRate / 4);
}

export function checkText(check: number): string {
  return check.toString(16).padStart(CHECK_LENGTH, "0");
}

/** The place of the first check that two unequal blocks do not share. */
export function firstUnequal(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return Math.floor(at / CHECK_LENGTH);
}

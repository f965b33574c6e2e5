/** The page's time and randomness, through the same `Math`, `Date` and `performance` that an adapted game has. */
// Not through the core's entry points, which await WebAssembly.
import { running } from "../../core/kernel/running.ts";
import { mulberry32, OUTCOMES } from "../../core/math/mulberry32.ts";
import "../host/portable.ts";
import type { Page } from "./page.ts";

export function takeClock(page: Page): void {
  let draws = 0;
  // ticktape-allow module-state: a page has no sim, and a replay of it runs this too
  running.current = { now: () => page.now, random: () => mulberry32(page.start.seed, ++draws) / OUTCOMES };
}

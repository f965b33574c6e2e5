/** Takes the dithering out of a run that met its goal: first its detours, and then the actions that it can do without. */
import type { ReplayInputs } from "../../replay/index.ts";
import type { PlaybackFault } from "../../replay/internal.ts";
import { shrink } from "../fuzz/shrink.ts";
import type { Search } from "./search.ts";
import { straighten } from "./straighten.ts";
import { inputsTo, lastRecorded, type Stop } from "./trail.ts";

/** Each of the two steps may play this many times the run, but no more than the search did, and no less than the least. */
const RUNS_TO_SPEND = 300;
const LEAST_TICKS = 50_000;

/** `limitTo` sets how many more ticks may be played before the search must stop. */
export function tidy(search: Search, found: Stop, limitTo: (ticks: number) => void): ReplayInputs {
  const { trail, scout } = search;
  const from = lastRecorded(found);
  const allowance = Math.max(Math.min(RUNS_TO_SPEND * (found.tick - from.tick), trail.ticks), LEAST_TICKS);

  limitTo(allowance);
  const best = straighten(search, found);
  search.dispose();

  limitTo(allowance);
  const { goal, mustStop } = scout.listener;
  const fault: PlaybackFault = { kind: "invariant", name: "", tick: best.tick };
  function isOutOfTime(): boolean {
    trail.ticks++;
    return mustStop();
  }
  const options = { signatureOf: () => "", isOutOfTime, goal, keepUntil: from.tick };
  return shrink(search.game, { inputs: inputsTo(best), fault }, options).inputs;
}

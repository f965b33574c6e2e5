/** What the layers above need beyond the public names. It is no entry point of the package, and may change freely. */

export type { Exploration } from "./explore/explore.ts";
export { exploreLate } from "./explore/explore-late.ts";
export { exploreToWin } from "./explore/explore-to-win.ts";
export { type FailingRun, findFault } from "./fuzz/failing-run.ts";
export { fuzzRun, planRun } from "./fuzz/fuzz-run.ts";
export { type RandomRun, randomInputs } from "./fuzz/random-input.ts";
export { type Shrunk, shrink } from "./fuzz/shrink.ts";
export {
  BOT_POLICY_NAMES,
  builtInPolicy,
  POLICY_NAMES,
  type PolicySettings,
} from "./policies/built-in.ts";
export { botOf } from "./policies/choices.ts";
export { crashIn, DEFAULT_MAX_DECISIONS, playOutEachTick, resultOfFault } from "./policies/play-out.ts";
export { type Entry, entryAt, MAX_PLAY_OUTS, type Played, positionsOf, type SweepPlan, sizeOf } from "./sweep/plan.ts";
export { crashKey, type Flag, type Row, type Rung, reportOf, type SweepReport } from "./sweep/report.ts";
export type { Count, Tally } from "./sweep/tally.ts";

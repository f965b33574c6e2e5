/** What `fuzz` and `shrink` report of one failure. */

import type { ReplayInputs, TimedAction } from "../../../src/replay/index.ts";
import type { Fault } from "../../../src/replay/internal.ts";
import type { OnRevision } from "../revisions/package-report.ts";
import type { ShrinkReply } from "./shrink-task.ts";

export interface Size {
  readonly actions: number;
  readonly ticks: number;
}

export type FailureResult = Fault &
  OnRevision & {
    readonly game: string;
    readonly level: string | null;
    /** Absent if a search lost its process, and the run was not found again. */
    readonly seed?: number;
    /** Absent if there is no replay to write: the game never reached tick 0, or the failure does not repeat. */
    readonly file?: string;
    readonly shrinking: "complete" | "cut-short" | "unrepeatable" | "not-tried";
    readonly before?: Size;
    readonly after?: Size;
    readonly actions?: readonly TimedAction[];
    readonly uncontrolled?: ShrinkReply["uncontrolled"];
  };

export function failureResultOf(original: ReplayInputs, shrunk: ShrinkReply, file: string | undefined): FailureResult {
  const { inputs, fault, isComplete, uncontrolled } = shrunk;
  return {
    ...fault,
    game: inputs.game.id,
    level: inputs.level,
    seed: inputs.seed,
    file,
    shrinking: isComplete ? "complete" : "cut-short",
    before: sizeOf(original),
    after: sizeOf(inputs),
    actions: inputs.actions,
    uncontrolled,
  };
}

/** The tick that did not finish counts. */
function sizeOf(inputs: ReplayInputs): Size {
  return { actions: inputs.actions.length, ticks: inputs.length + Number(inputs.crash !== null) };
}

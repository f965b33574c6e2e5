/** What git's history adds to a failure. Finding it is in find-causes.ts, which loads only after one. */
import type { Difference } from "../../src/core/index.ts";
import type { JournalDiff } from "../diff/result.ts";
import type { RunResult } from "./verify-file.ts";

export interface Cause {
  /** The short id of a commit that reproduces the file. Its values are the `expected` ones. */
  readonly revision: string;
  readonly tick: number;
  readonly system?: string;
  readonly differences: readonly Difference[];
  /** Set if only events differ. */
  readonly events?: JournalDiff;
}

export interface Explanation {
  readonly cause?: Cause;
  /** Why there is none. */
  readonly noCause?: string;
}

export function needsCause({ status, divergence, playsTheSame }: RunResult): boolean {
  return !playsTheSame && (status === "diverged" || divergence !== undefined);
}

/** Whether the states first differ by what is renamed, new or gone, which hides any change in play. */
export function isRefactored({ fields, newKinds = [], changes = [], divergence, recorded }: RunResult): boolean {
  if (!fields || !divergence) return false;
  if (fields.renamed.length > 0) return true;
  // A change in play can bring a component or a kind of entity in, or keep one out, but only once it has happened.
  const isBeforePlay = divergence.tick === recorded.firstTick || divergence.tick < (changes.at(0)?.from ?? 0);
  return isBeforePlay && fields.added.length + fields.removed.length + newKinds.length > 0;
}

/** What git's history adds to a failure. Finding it is in find-causes.ts, which loads only after one. */
import type { Difference } from "../../../src/core/index.ts";
import type { Verdict } from "../../../src/replay/index.ts";
import type { PackageReport } from "../revisions/package-report.ts";
import type { JournalDiff, Refactor } from "../revisions/result.ts";
import type { PageParting } from "../terminal/page-lines.ts";
import type { WriteLine } from "../terminal/write-lines.ts";
import type { RunResult } from "./verify-file.ts";

export interface Cause extends WriteLine, PageParting {
  /** The short id of a commit that reproduces the file. Its values are the `expected` ones. */
  readonly revision: string;
  readonly tick: number;
  readonly system?: string;
  readonly differences: readonly Difference[];
  /** Set if events differ before any state does. */
  readonly events?: JournalDiff;
  /** Set if names or entity numbers have moved too. The rest is then in today's. */
  readonly refactor?: Refactor;
}

export interface GitFindings {
  readonly cause?: Cause;
  /** Why there is none. */
  readonly noCause?: string;
  /** Set if a revision ran whose packages are not today's. */
  readonly packages?: PackageReport;
}

/** A verdict from running both versions takes the place of the file's own. */
export function explained(
  failure: RunResult,
  found: GitFindings & { readonly verdict?: Verdict },
): RunResult & GitFindings {
  const { verdict, ...explanation } = found;
  const judged = verdict && failure.status === "diverged" && { cannotTell: undefined, ...verdict };
  const tick = found.cause?.refactor
    ? Math.min(found.cause.tick, ...failure.faults.map(({ tick }) => tick))
    : failure.tick;
  // The last write is only a lead, which a cause makes needless.
  return { ...failure, ...judged, ...explanation, tick, lastWrite: found.cause ? undefined : failure.lastWrite };
}

export function needsCause({ status, divergence, playsTheSame }: RunResult): boolean {
  return !playsTheSame && (status === "diverged" || divergence !== undefined);
}

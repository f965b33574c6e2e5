/** What git's history adds to a failure. Finding it is in find-causes.ts, which loads only after one. */
import type { Difference } from "../../../src/core/index.ts";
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

export function needsCause({ status, divergence, playsTheSame }: RunResult): boolean {
  return !playsTheSame && (status === "diverged" || divergence !== undefined);
}

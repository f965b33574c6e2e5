/** What git's history adds to a failure. Finding it is in find-causes.ts, which loads only after one. */
import type { Difference, Json } from "../../src/core/index.ts";
import { pathTo } from "../../src/core/internal.ts";
import type { PackageReport } from "../diff/package-report.ts";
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
  /** Set if a revision ran whose packages are not today's. */
  readonly packages?: PackageReport;
}

/** The `noCause` of a run whose first difference from the recording is not the change in play. */
export const HIDDEN_BY_REFACTOR =
  "a refactor hides it; commit the refactor alone, with ticktape update --refactor, and then make the change";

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

/** Whether the states first differ by which entity has which number, as after spawns are reordered. */
export function isRenumbered({ changes = [] }: RunResult, tick: number, differences: readonly Difference[]): boolean {
  const ofEntities = differences.filter(({ entity }) => entity !== undefined);
  if (ofEntities.length === 0) return false;
  // The fingerprints hold every value of every entity, and no number.
  if (tick < (changes.at(0)?.from ?? 0)) return true;
  const [was, now] = (["expected", "actual"] as const).map((side) =>
    differences
      .flatMap((difference) => leavesOf(difference.path, difference[side]))
      .sort()
      .join("\n"),
  );
  return was === now;
}

function leavesOf(path: string, value: Json | undefined): string[] {
  if (value === undefined) return [];
  const items = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (items.length === 0) return [`${path} ${JSON.stringify(value)}`];
  return items.flatMap(([key, item]) => leavesOf(pathTo(path, Array.isArray(value) ? Number(key) : key), item));
}

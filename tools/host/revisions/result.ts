/** What a diff found, as plain data. In every `Difference`, `expected` is side a and `actual` is side b. */
import type { Difference, GameEvent, Json, Outcome } from "../../../src/core/index.ts";
import type { TimedAction, Verdict } from "../../../src/replay/index.ts";
import type { PageParting } from "../terminal/page-lines.ts";
import type { WriteLine } from "../terminal/write-lines.ts";
import type { Revision } from "./history.ts";
import type { PackageReport } from "./package-report.ts";
import type { SideCrash } from "./side.ts";

export const WORKING_TREE = "working tree";

export interface SideResult {
  /** A file, a short commit id, or `WORKING_TREE`. */
  readonly name: string;
  readonly endTick: number;
  readonly outcome: Outcome | null;
  readonly crash: SideCrash | null;
  /** The first tick at which running this side does not give what the file recorded. */
  readonly leavesRecordingAt?: number;
}

/** Two lists of things that happen at ticks, without what they share. */
export interface Unshared<T> {
  readonly firstTick: number;
  /** How many ticks differ. Only the first of them are listed. */
  readonly ticks: number;
  readonly onlyA: readonly T[];
  readonly onlyB: readonly T[];
}

export interface JournalDiff extends Unshared<GameEvent> {
  /** Over the whole run, for each type of which the sides have different numbers. */
  readonly counts: readonly { readonly type: string; readonly a: number; readonly b: number }[];
}

export interface HeaderDifference {
  readonly field: string;
  readonly a: Json;
  readonly b: Json;
}

export interface Refactor {
  /** Where the states first differ as they are written. */
  readonly tick: number;
  /** The fields that were compared as one, although they have other names and other histories. */
  readonly guessed: Verdict["fields"]["renamed"];
  /** Of side b against the file. Absent if side a does not reproduce that. */
  readonly verdict?: Verdict;
}

export interface Diff extends WriteLine, PageParting {
  readonly kind: "revision" | "replays" | "saves";
  readonly same: boolean;
  /** Set if the sides agree with each other, but not with the file. `same` is then false. */
  readonly cannotTell?: string;
  readonly a: SideResult;
  readonly b: SideResult;
  readonly file?: string;
  readonly revision?: Revision;
  /** Set if the revision's packages are not today's. */
  readonly packages?: PackageReport;
  readonly header?: readonly HeaderDifference[];
  readonly inputs?: Unshared<TimedAction>;
  /** Set if names or entity numbers have moved. All else is then about play, in side b's names and numbers. */
  readonly refactor?: Refactor;
  /** The first tick whose states differ. */
  readonly tick?: number;
  readonly system?: string;
  readonly differences: readonly Difference[];
  /** Set if `differences` are those at this later keyframe. */
  readonly keyframeTick?: number;
  readonly journal?: JournalDiff;
  /** Why the answer is less exact than it could be. */
  readonly notes: readonly string[];
}

/** Verifies a file's replay in this process, and gives the result as plain data. */
import type { Difference, Game, Json, Outcome } from "../../../src/core/index.ts";
import type { Write } from "../../../src/core/internal.ts";
import { type Crash, type Replay, type Verdict, verifyReplay } from "../../../src/replay/index.ts";
import {
  type Comparison,
  type CrashReport,
  crashReportOf,
  defaultConfigOf,
  endTickOf,
  firstTickOf,
  lastTickOf,
  type NaNFault,
  overridesIn,
  type PlaybackFault,
  type Stop,
  usableFingerprints,
} from "../../../src/replay/internal.ts";
import type { PackageReport } from "../revisions/package-report.ts";
import type { JournalDiff, Refactor } from "../revisions/result.ts";
import type { PageFacts, PageParting } from "../terminal/page-lines.ts";
import { type Refusal, refusal } from "../terminal/refusal.ts";
import type { Located } from "../terminal/stack.ts";
import type { FaultLines, WriteLine } from "../terminal/write-lines.ts";

export interface Stopped extends Stop {
  readonly file: string;
  readonly ok: false;
  readonly status: "stopped";
}

/** Today's last write, up to the tick `upTo`, to a field that differs by then. It need not be the one at fault. */
export type LastWrite = Located<Write> & { readonly upTo: number };

export interface RunResult extends Comparison, Partial<Verdict> {
  readonly faults: readonly (PlaybackFault & FaultLines)[];
  readonly lastWrite?: LastWrite;
  /** Set if the game is a page. */
  readonly page?: PageFacts;
  readonly file: string;
  readonly ok: boolean;
  readonly status: "passed" | "diverged" | "broken" | "crashed";
  /** The first tick that went wrong. */
  readonly tick?: number;
  readonly system?: string;
  readonly crash?: CrashReport;
  /** In a run that passes only because it was recorded before format 3. */
  readonly oldNaN?: NaNFault;
  /** Where the replay's config is not the game's default. */
  readonly overrides: readonly { readonly name: string; readonly value: Json; readonly default: Json }[];
  readonly recorded: {
    readonly game: string;
    readonly tickRate: number;
    readonly firstTick: number;
    readonly lastTick: number;
    /** The tick in which the run ended, which its inputs may outlast. */
    readonly endTick: number;
    readonly outcome: Outcome | null;
    readonly crash: Crash | null;
    readonly hasFingerprints: boolean;
    /** Whether those are of another definition or another run, and so of no use. */
    readonly hasStaleFingerprints: boolean;
    readonly hasEventChecks: boolean;
  };
}

export type VerifyResult = RunResult | Refusal;

/** Whether a replay does the same again: no tick differs, and it crashes only where it was recorded crashing. */
export function repeats(result: VerifyResult | Stopped): boolean {
  if (result.status === "refused" || result.status === "stopped" || result.status === "diverged") return false;
  if (result.divergence || result.eventsDifferAt !== undefined) return false;
  return !result.crash || result.crash.tick === result.recorded.crash?.tick;
}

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

/** What git's history adds to a failure. Finding it is in find-causes.ts, which loads only after one. */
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

export function verifyAs(file: string, game: Game, replay: Replay): VerifyResult {
  const verification = verifyReplay(game, replay);
  if (verification.status === "refused") return refusal(file, verification.error);
  const recorded = {
    game: replay.game.id,
    tickRate: replay.tickRate,
    firstTick: firstTickOf(replay),
    lastTick: lastTickOf(replay),
    endTick: endTickOf(replay),
    outcome: replay.expected.outcome,
    crash: replay.crash,
    hasFingerprints: replay.expected.fingerprints !== undefined,
    hasStaleFingerprints: replay.expected.fingerprints !== undefined && !usableFingerprints(replay),
    hasEventChecks: replay.expected.eventChecks !== undefined,
  };
  const defaults = defaultConfigOf(game);
  const about = {
    overrides: Object.entries(overridesIn(game, replay.config)).flatMap(([name, value]) =>
      name in defaults ? { name, value, default: defaults[name] } : [],
    ),
    recorded,
  };
  if (verification.status !== "crashed") return { file, ...verification, ...about };
  const { error, ...rest } = verification;
  return { file, ...rest, system: error.system, crash: crashReportOf(error), ...about };
}

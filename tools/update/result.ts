/** What `update` says of a file, and what it would write. */
import type { Replay } from "../../src/replay/index.ts";
import type { PlaybackFault } from "../../src/replay/internal.ts";
import type { Games, OpenOptions } from "../host/project/games.ts";
import type { PageFacts } from "../host/terminal/page-lines.ts";
import type { Refusal } from "../host/terminal/refusal.ts";
import type { GitFindings, RunResult, Stopped } from "../host/verify/verify-file.ts";
import type { SaveResult } from "../host/verify/verify-save.ts";
import type { LinedBreach } from "./breach-task.ts";
import type { KeptBy, Loss } from "./keep-task.ts";
import type { Moved } from "./moved.ts";
import type { CodePlan } from "./plan-code.ts";

export interface UpdateOptions extends OpenOptions {
  readonly games: Games;
  /** Of the project, whose git history can say more about a run than its file. */
  readonly root: string;
  /** Takes each run as its old inputs now play, whatever that no longer proves. */
  readonly force?: boolean;
  /** Accepts only a run that plays the same. */
  readonly refactor?: boolean;
  /** The claims, events and observed invariants that may go. */
  readonly accept: readonly string[];
  /** How long the search for one fixture may take. */
  readonly seconds: number;
  /** Plays in place of each fixture's own. */
  readonly policy?: Replay["policy"];
  readonly dryRun?: boolean;
}

/** Why a run that could be stored is not, unasked. Force overrules all but `not-a-refactor`. */
export type Objection = "not-a-refactor" | "ends-early" | "crash-unproven" | "entities-unknown";

export interface RunUpdate {
  readonly file: string;
  readonly ok: boolean;
  /**
   * `upgraded` passed, and gained what a fixture needs or today's names. `lost` cannot prove what it did.
   * `held-back` would be written, but for an observed invariant of its game.
   */
  readonly status:
    | "unchanged"
    | "upgraded"
    | "updated"
    | "resolved"
    | Objection
    | "lost"
    | "code-not-found"
    | "held-back"
    | "crashed"
    | "broken"
    | "unrepeatable";
  /** How the file verified before. */
  readonly before: RunResult & GitFindings;
  /** In a merge conflict, the side that `before` and `moved` are about. */
  readonly side?: "ours" | "theirs";
  /** Set with `resolved`: whether the other side had inputs of its own, which are gone. */
  readonly hasOtherInputs?: boolean;
  /** How many intents were left out, as a number in them is no longer in its range. `before` is without them. */
  readonly outOfRange?: number;
  /** Set with `broken`: a NaN, or a broken invariant. */
  readonly faults?: readonly PlaybackFault[];
  /** Set if the file has a crash, or a claim about code. */
  readonly code?: CodePlan;
  /** Set with `lost`. */
  readonly loss?: Loss;
  /** These are set if the file is written. `dropped` are the claims that it no longer makes. */
  readonly kept?: KeptBy;
  readonly proves?: readonly string[];
  readonly dropped?: readonly string[];
  readonly moved?: readonly Moved[];
  readonly page?: PageFacts;
}

/** A merge conflict between two different runs. */
export interface InputsDiffer {
  readonly file: string;
  readonly ok: false;
  readonly status: "inputs-differ";
  readonly differences: readonly string[];
}

export type UpdateResult = RunUpdate | InputsDiffer | SaveResult | Refusal | Stopped;

/** An observed invariant that a run with today's code breaks. Only a `new` one stops the update. */
export interface BrokenRule extends LinedBreach {
  readonly status: "new" | "not-new" | "cannot-tell" | "accepted";
  /** The fixture whose old inputs break it, or whose new ones do. */
  readonly file: string;
  /** A replay on disk that breaks it. */
  readonly shownBy?: string;
  /** The old code, if that could be searched. */
  readonly revision?: string;
}

export interface Plan {
  readonly result: UpdateResult;
  /** The replay that the file holds. Absent for a save, and if it cannot be read. */
  readonly old?: Replay;
  /** What to write, if anything. */
  readonly next?: { readonly text: string; readonly replay: Replay };
}

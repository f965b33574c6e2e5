/** What an audit finds. Every finding has the first tick that shows it and, where it can, the system. */

import type { CrashReport, Parting, PlaybackFault, Stop } from "../../src/replay/internal.ts";
import type { AuditWaiver, RunName } from "../host/project/config.ts";
import type { OnRevision } from "../host/revisions/package-report.ts";
import type { UncontrolledUse } from "../host/terminal/page-lines.ts";
import type { WriteLine } from "../host/terminal/write-lines.ts";

interface At {
  readonly tick: number;
  readonly system?: string;
}

/** The kinds of hidden input, each with what to do instead. */
export const REMEDIES = {
  clock: "count ticks with time.tick",
  timer: "use every(), or count ticks down in a component",
  random: "draw from rng",
  locale: "compare with < and >, and format in the renderer",
  math: 'use the same function of math, from "ticktape"',
  environment: "pass it as config, which a replay carries",
  comparator: "return a difference of two numbers, and 0 for a tie; for a random order, use rng.shuffle",
  power: 'use math.pow from "ticktape", or multiply',
  engine: "write a date in ISO form with an offset, and give only a whole number a radix",
  identity: "compare their content, or an id in them: a load does not keep which are one object",
  table: "every sim shares what a module holds, and no save has it: keep what changes in a resource or a component",
};

export type InputKind = keyof typeof REMEDIES;

export interface HiddenInput extends At {
  readonly kind: "hidden-input";
  readonly name: string;
  readonly input: InputKind;
  /** `file:line:column`, from the call outwards. */
  readonly frames: readonly string[];
  /** Set if `ticktape/portable` replaces the function, and this code reached the original by loading before it. */
  readonly isBeforePortable?: true;
  /** For a change to what a package's own modules hold: that package. */
  readonly package?: string;
  /** For a change to a derived value: its name. */
  readonly derived?: string;
  /** Set if it happened in another run than the audited one, such as `the level "cave"`. The tick is that run's. */
  readonly during?: string;
}

/** The kinds of cause that a failed experiment points to, each with its remedy. */
export const CAUSES = {
  "outside-input":
    "an input from outside, such as the clock or unseeded randomness: use time and rng, or pass it as config",
  "shared-state":
    "state that sims share, in a module-level variable, cache or closure: keep it in a resource or a component",
  "unsaved-state":
    "state that a snapshot does not hold, in a variable, cache or closure: keep it in a resource or a component",
  "left-behind":
    "something that one level or config leaves for the next, in a shared table or a cache: copy it before you change it",
  locale:
    "the time zone or the locale, as in date text without a Z, or a value formatted while a module loads: use UTC and name the locale, or pass it as config",
  names:
    "the name of a class or a function, such as constructor.name, which a minified build changes: write the name as a string",
  math: 'a result of Math or ** that engines round differently, such as a table that a module or a package fills as it loads: use math from "ticktape", or import "ticktape/portable" first',
  rows: "a row of world.columns used as a value, which a load changes: only index the columns with it, and take the entity from entities[row]",
  identity: "=== on json values, of which a load keeps the content, but not which are one object",
  engine: "code whose result depends on the engine, such as Math.hypot, ** or a sort comparator: see ticktape check",
  "outside-page": "something that the page reads and a replay does not control, such as another frame or a socket",
  "load-order": "code that depends on which of its files arrives first: wait for each load before using it",
  browser:
    "code that asks what the browser can do, or whose result depends on the engine, such as ** or a sort comparator",
};

export type Cause = keyof typeof CAUSES | "derived";

export interface Mismatch extends Omit<Parting, "writes">, WriteLine {
  readonly kind: "mismatch";
  readonly cause: Cause;
  /** The ways of running that gave another result at this tick. The differences are those of the first. */
  readonly when: readonly string[];
  /** Set if the other run threw where the plain one did not. */
  readonly crash?: CrashReport;
  /** The externals whose `save` may have left something out. */
  readonly externals?: readonly string[];
  /** For the cause `derived`: the values that give another run when they are built afresh. */
  readonly derived?: readonly string[];
  /** For the cause `math`: each function or `**` that was used while the game loaded, with its line. */
  readonly calls?: readonly string[];
  /** The runs that failed, if the game has externals, of which a process may be able to hold only one. */
  readonly waivable?: readonly RunName[];
}

export interface ExternalFinding extends At {
  /** What it observes is the same at every tick; it was changed between ticks; its state could not be saved. */
  readonly kind: "constant-external" | "changed-external" | "failed-save";
  readonly name: string;
  readonly detail?: string;
}

export interface EarlyLibrary extends At {
  readonly kind: "before-portable";
  /** As `file` imports it. */
  readonly name: string;
  readonly file: string;
}

export interface SkippedRun {
  /** Its name, or that of an engine. */
  readonly run: string;
  readonly reason: string;
}

export type AuditFinding =
  | HiddenInput
  | Mismatch
  | ExternalFinding
  | EarlyLibrary
  | ({ readonly kind: "uncontrolled" } & UncontrolledUse & At)
  | PlaybackFault
  | ({ readonly kind: "stopped"; readonly when: string } & Stop)
  /** Every run agrees, and none with the file. */
  | ({ readonly kind: "stale" } & At);

export interface AuditResult extends OnRevision {
  /** Set if the file is a save, and the run that goes on from it was audited. */
  readonly kind?: "save";
  /** The replay, or the game and the seed of generated input. */
  readonly file: string;
  readonly ok: boolean;
  readonly status: "passed" | "failed";
  readonly ticks: number;
  /** How many ways the inputs were run. */
  readonly runs: number;
  /** The ways in which they could not be. */
  readonly skippedRuns: readonly SkippedRun[];
  /** Those that set aside a finding or a run. */
  readonly waivers: readonly AuditWaiver[];
  /** The engines that ran them too, and those that were asked for and did not. */
  readonly engines: readonly string[];
  readonly skippedEngines: readonly string[];
  /** Those of the earliest finding. */
  readonly tick?: number;
  readonly system?: string;
  readonly findings: readonly AuditFinding[];
}

/** Stands beside the results, for the config's waivers that none of them needed. */
export interface UnneededWaivers {
  readonly kind: "waivers";
  readonly file: string;
  /** They fail only an audit of every fixture, since one that was left out may need them. */
  readonly ok: boolean;
  readonly status: "passed" | "failed";
  readonly unneeded: readonly AuditWaiver[];
}

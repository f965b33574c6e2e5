/** A replay in memory: the inputs of a run, and apart from them what the run is expected to give. It is only data. */

import type { Outcome, Snapshot } from "../../core/index.ts";
import type { CheckedAction, Pose } from "../../core/internal.ts";
import { compareText, type FieldValues, type Json } from "../../values/internal.ts";
import type { Fingerprints, OtherFingerprints, References, Summary } from "./fingerprints.ts";

export const REPLAY_FORMAT = "ticktape-replay";
export const REPLAY_VERSION = 3;

/** Raise it with any change to how a fingerprint is made. Prints of two definitions are never compared. */
export const DEFINITION = 2;

/** How many times a print is taken, evenly over the run, to tell what went first. The last is the whole print. */
export const MARKS = 16;

/** Over 46 hours at 60 ticks a second. */
export const MAX_REPLAY_TICKS = 10_000_000;
export const MAX_REPLAY_ACTIONS = 10_000_000;
export const MAX_BUILD_LENGTH = 200;
export const MAX_CLAIMS = 1000;
export const MAX_CLAIM_LENGTH = 1000;

/** An action given while `sim.tick` was `tick`, so taken by the tick after. A payload is in its portable spelling. */
export type TimedInput = CheckedAction & { readonly tick: number };

/** A pose made while `sim.tick` was `tick`, after that tick's check. Its arguments are in their portable spelling. */
export type TimedPose = Pose & { readonly tick: number; readonly type: "pose" };

export type TimedAction = TimedInput | TimedPose;

export interface Keyframe {
  readonly tick: number;
  /** The size of the snapshot's JSON text. */
  readonly bytes: number;
  /** That text, deflated, in base64. */
  readonly data: string;
  /** Large values that the text has only by key, as other keyframes may hold them too. */
  readonly shared?: { readonly [key: string]: Packed };
}

export type Packed = Pick<Keyframe, "bytes" | "data">;

/** For each number of the state: its path, and a mark for each rule about it. `observed/rules.ts` reads them. */
export type Observed = readonly (readonly [path: string, marks: string])[];

export interface Expected {
  readonly outcome: Outcome | null;
  /** It includes the poses made at the last tick, which the last check does not. So does the last keyframe. */
  readonly finalHash: string;
  /** The low 32 bits of the hash of the first state, and of the state after each tick. */
  readonly checks: Uint32Array;
  /** Two for each of `checks`: of the events of that tick's systems, and of its poses. Formats 1 and 2 have none. */
  readonly eventChecks?: Uint32Array;
  /** Set by the upgrade of a file that has always passed with a NaN in its run, so that it goes on passing. */
  readonly holdsNaN?: true;
  readonly keyframes: readonly Keyframe[];
  /** Absent unless the replay was made a fixture. */
  readonly fingerprints?: Fingerprints | OtherFingerprints;
  /** Likewise. It also holds what the runs that this one replaced had found. */
  readonly observed?: Observed;
}

export type Crash = {
  /** The tick that did not finish: the one after the replay's last. */
  readonly tick: number;
  readonly system: string;
  readonly message: string;
};

/** All that is needed to run it again. */
export interface ReplayInputs {
  readonly game: { readonly id: string; readonly version: number };
  readonly tickRate: number;
  readonly seed: number;
  readonly level: string | null;
  readonly config: FieldValues;
  /** Set if it was read from format 1, whose `config` holds every value, chosen or not. */
  readonly hasWholeConfig?: true;
  /** The state that recording began in, unless the seed, level and config lead to it. */
  readonly start: Snapshot | null;
  /** In ticks. */
  readonly length: number;
  readonly actions: readonly TimedAction[];
  /** Which entity each number in the actions meant. Absent unless the replay was made a fixture and has such numbers. */
  readonly references?: References;
  /** What stopped the recorded run, if a system threw. */
  readonly crash: Crash | null;
  /** The engine or browser that made the recording. */
  readonly recordedOn: string;
  /** The build of the game that made it, such as a commit. */
  readonly build?: string;
}

/** A built-in policy's name or a module's path from the project's root, with the settings that were chosen for it. */
export interface NamedPolicy {
  readonly name: string;
  readonly [setting: string]: Json;
}

export interface Replay extends ReplayInputs {
  readonly expected: Expected;
  readonly summary?: Summary;
  /** What `update` keeps. Absent unless the replay was made a fixture. */
  readonly proves?: readonly string[];
  /** What played it, if not a person. */
  readonly policy?: NamedPolicy;
}

export function firstTickOf(replay: ReplayInputs): number {
  return replay.start?.tick ?? 0;
}

export function lastTickOf(replay: ReplayInputs): number {
  return firstTickOf(replay) + replay.length;
}

/** The tick in which the recorded run ended. A replay may hold inputs beyond it, and repeats its last check there. */
export function endTickOf(replay: Replay): number {
  const { outcome, checks } = replay.expected;
  let ticks = replay.length;
  // The tick is hashed, so two checks in a row are equal only once the run has stopped.
  while (outcome && ticks > 0 && checks[ticks] === checks[ticks - 1]) ticks--;
  return firstTickOf(replay) + ticks;
}

export type AnalogAction = Extract<TimedAction, { type: "axis" | "pointer" }>;

export function isAnalog(action: TimedAction): action is AnalogAction {
  return action.type === "axis" || action.type === "pointer";
}

/**
 * The one order of a stream: by tick; within a tick, axes and pointers by name and player, then the rest as given.
 * No system can tell where in its tick an axis moved, and fixing that lets a file pack each one's values together.
 */
export function inStreamOrder(actions: readonly TimedAction[]): TimedAction[] {
  return actions.toSorted((a, b) => {
    if (a.tick !== b.tick) return a.tick - b.tick;
    if (isAnalog(a) && isAnalog(b)) return compareText(a.name, b.name) || a.player - b.player;
    return Number(isAnalog(b)) - Number(isAnalog(a));
  });
}

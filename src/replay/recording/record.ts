/** Records a sim. Whatever is done to it meanwhile, rewinds and loads included, the replay leads to where it ends. */
import type { Game, ReadonlySim } from "../../core/index.ts";
import { internalsOf, type Observer, type Simulation } from "../../core/internal.ts";
import { expectObject, expectText, fail, refuse } from "../../values/internal.ts";
import { MAX_BUILD_LENGTH, type Replay } from "../file/replay.ts";
import { Recording, type Source } from "./recording.ts";

export interface RecordOptions {
  /** Where this is, such as `navigator.userAgent`. It is a note for people. Default `"unknown"`. */
  readonly recordedOn?: string;
  /** Which build of the game this is, such as its commit. At most 200 characters. */
  readonly build?: string;
}

export interface Recorder {
  /** Stops recording. It also works after a system has thrown, and gives the run up to the crash. */
  finish(): Replay;
}

/** Starts recording at the sim's current tick. */
export function record<G extends Game>(sim: ReadonlySim<G>, options: RecordOptions = {}): Recorder {
  return recordWith(internalsOf(sim), options, Recording);
}

export function recordWith(sim: Simulation, options: RecordOptions, Kind: typeof Recording): Recorder {
  const live = startRecording(sim, options, Kind);
  let finished: Replay | undefined;
  return {
    finish(): Replay {
      finished ??= live.recording().toReplay();
      live.stop();
      return finished;
    },
  };
}

export interface LiveRecording<T extends Recording> {
  /** The recording that leads to the sim's present state. */
  recording(): T;
  /** Lets go of the sim and the recording. */
  stop(): void;
}

/** Follows a sim with one recording, and with a new one whenever it is rewound to a state from elsewhere. */
export function startRecording<T extends Recording>(
  sim: Simulation,
  options: RecordOptions,
  Kind: new (sim: Simulation, source: Source) => T,
): LiveRecording<T> {
  const source = sourceOf(options);
  if (sim.crash) fail("bad-call", `cannot start recording a run that has stopped: ${sim.crash.message}`);
  let recording: T | undefined = new Kind(sim, source);
  const observer: Observer = {
    ticked: (actions) => recording?.ticked(actions),
    crashed: (actions) => recording?.crashed(actions),
    posed: (pose) => recording?.posed(pose),
    rewound() {
      if (sim.opening?.isFresh || !recording?.backUp()) recording = new Kind(sim, source);
    },
  };
  sim.observers.add(observer);
  return {
    recording: () => recording ?? fail("bad-call", "the recorder has stopped; take the replay before stopping it"),
    stop() {
      sim.observers.delete(observer);
      recording = undefined;
    },
  };
}

function sourceOf(options: RecordOptions): Source {
  expectObject(options, "the options of a recorder", ["recordedOn", "build"]);
  const recordedOn = expectText(options.recordedOn ?? "unknown", "recordedOn");
  if (options.build === undefined) return { recordedOn };
  const build = expectText(options.build, "build");
  if (build.length > MAX_BUILD_LENGTH) refuse("build", `text of at most ${MAX_BUILD_LENGTH} characters`, build);
  return { recordedOn, build };
}

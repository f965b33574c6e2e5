/** Records a sim. Whatever is done to it meanwhile, rewinds and loads included, the replay leads to where it ends. */
import type { Game } from "../core/declare/game.ts";
import { expectObject, expectText } from "../core/expect.ts";
import { fail } from "../core/failure.ts";
import type { ReadonlySim } from "../core/sim/sim-api.ts";
import { internalsOf, type Observer, type Simulation } from "../core/sim/simulation.ts";
import type { Replay } from "./replay.ts";
import { Take } from "./take.ts";

export interface RecordOptions {
  /** Where this is, such as `navigator.userAgent`. It is a note for people. Default `"unknown"`. */
  readonly recordedOn?: string;
}

export interface Recorder {
  /** Stops recording. It also works after a system has thrown, and gives the run up to the crash. */
  finish(): Replay;
}

/** Starts recording at the sim's current tick. */
export function record<G extends Game>(sim: ReadonlySim<G>, options: RecordOptions = {}): Recorder {
  const recording = startRecording(internalsOf(sim), options, Take);
  let finished: Replay | undefined;
  return {
    finish(): Replay {
      finished ??= recording.take().toReplay();
      recording.stop();
      return finished;
    },
  };
}

export interface Recording<T extends Take> {
  /** The take that leads to the sim's present state. */
  take(): T;
  /** Lets go of the sim and the take. */
  stop(): void;
}

/** Follows a sim with one take, and with a new one whenever it is rewound to a state from elsewhere. */
export function startRecording<T extends Take>(
  sim: Simulation,
  options: RecordOptions,
  Kind: new (sim: Simulation, recordedOn: string) => T,
): Recording<T> {
  expectObject(options, "the options of a recorder", ["recordedOn"]);
  const recordedOn = expectText(options.recordedOn ?? "unknown", "recordedOn");
  if (sim.crash) fail("bad-call", `cannot start recording a run that has stopped: ${sim.crash.message}`);
  let take: T | undefined = new Kind(sim, recordedOn);
  const observer: Observer = {
    ticked: (actions) => take?.ticked(actions),
    crashed: (actions) => take?.crashed(actions),
    posed: (pose) => take?.posed(pose),
    rewound() {
      if (sim.isFresh || !take?.backUp()) take = new Kind(sim, recordedOn);
    },
  };
  sim.observers.add(observer);
  return {
    take: () => take ?? fail("bad-call", "the recorder has stopped; take the replay before stopping it"),
    stop() {
      sim.observers.delete(observer);
      take = undefined;
    },
  };
}

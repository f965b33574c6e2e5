/** Records a sim. Whatever is done to it meanwhile, rewinds and loads included, the replay leads to where it ends. */
import type { CheckedAction } from "../core/declare/action.ts";
import type { Game } from "../core/declare/game.ts";
import { expectObject, expectText } from "../core/expect.ts";
import { fail } from "../core/failure.ts";
import { toPortable } from "../core/portable.ts";
import type { Pose } from "../core/sim/poses.ts";
import type { ReadonlySim } from "../core/sim/sim-api.ts";
import { internalsOf, type Observer, type Simulation } from "../core/sim/simulation.ts";
import { type FieldValues, portableAction } from "../core/snapshot/snapshot.ts";
import { crashOf } from "./crash.ts";
import { inStreamOrder, type Replay, type ReplayInputs, type TimedAction } from "./replay.ts";
import { Witness } from "./witness.ts";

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
  expectObject(options, "the options of record", ["recordedOn"]);
  const recordedOn = expectText(options.recordedOn ?? "unknown", "recordedOn");
  const simulation = internalsOf(sim);
  if (simulation.crash) fail("bad-call", `cannot start recording a run that has stopped: ${simulation.crash.message}`);
  let take = new Take(simulation);
  let finished: Replay | undefined;
  const observer: Observer = {
    ticked: (actions) => take.ticked(actions),
    crashed: (actions) => take.add(simulation.tick, actions),
    posed: (pose) => take.posed(pose),
    rewound() {
      if (!take.backUp()) take = new Take(simulation);
    },
  };
  simulation.observers.add(observer);
  return {
    finish(): Replay {
      simulation.observers.delete(observer);
      finished ??= take.toReplay(recordedOn);
      return finished;
    },
  };
}

/** One unbroken line of ticks. */
class Take {
  readonly #sim: Simulation;
  readonly #origin: Pick<ReplayInputs, "seed" | "level" | "config" | "start">;
  readonly #witness: Witness;
  readonly #actions: TimedAction[] = [];
  /** The check after each pose, to tell how many of a tick's poses a rewind has kept. */
  readonly #afterPose = new WeakMap<TimedAction, number>();

  constructor(sim: Simulation) {
    this.#sim = sim;
    // Pending input joins the stream when a tick takes it, so the start state must not hold it too.
    const start = sim.isFresh ? null : { ...sim.snapshot(), pending: [] };
    this.#origin = { seed: sim.seed, level: sim.level, config: toPortable(sim.config) as FieldValues, start };
    this.#witness = new Witness(sim);
  }

  add(tick: number, actions: readonly CheckedAction[]): void {
    for (const action of actions) this.#actions.push(timed(tick, action));
  }

  ticked(actions: readonly CheckedAction[]): void {
    this.add(this.#sim.tick - 1, actions);
    this.#witness.note();
  }

  posed({ name, args }: Pose): void {
    const pose = { tick: this.#sim.tick, type: "pose", name, args: args.map(toPortable) } as const;
    this.#actions.push(pose);
    this.#afterPose.set(pose, this.#witness.look());
  }

  /** After a rewind: forgets what came later. Returns false if the sim is now in a state that this take never saw. */
  backUp(): boolean {
    const { tick } = this.#sim;
    const check = this.#witness.look();
    const isBeforePoses = this.#witness.checkAt(tick) === check;
    const last = this.#actions.findLastIndex((action) =>
      isBeforePoses ? action.tick < tick : action.tick === tick && this.#afterPose.get(action) === check,
    );
    if (!isBeforePoses && last < 0) return false;
    this.#actions.length = last + 1;
    this.#witness.forgetAfter(tick);
    return true;
  }

  toReplay(recordedOn: string): Replay {
    const { game, tick, state, crash } = this.#sim;
    return {
      game: { id: game.id, version: game.version },
      tickRate: game.tickRate,
      ...this.#origin,
      length: this.#witness.length,
      actions: inStreamOrder([...this.#actions, ...state.controls.pending.map((action) => timed(tick, action))]),
      crash: crash ? crashOf(crash) : null,
      recordedOn,
      expected: this.#witness.expected(),
    };
  }
}

function timed(tick: number, action: CheckedAction): TimedAction {
  return { tick, ...portableAction(action) };
}

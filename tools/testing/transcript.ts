/** Notes what a scenario was given, and nothing else. Hashes and keyframes come from a second run, if ever asked for. */

import type { SimOptions } from "../../src/core/index.ts";
import {
  type CheckedAction,
  disposingAfter,
  type Pose,
  type Simulation,
  startSimulation,
} from "../../src/core/internal.ts";
import { type Replay, record } from "../../src/replay/index.ts";
import { attempt, fail, messageOf } from "../../src/values/internal.ts";

type Entry = { readonly tick: number } & ({ readonly pose: Pose } | { readonly action: CheckedAction });

export class Transcript {
  readonly #sim: Simulation;
  readonly #start: SimOptions;
  readonly #entries: Entry[] = [];

  /** `level` is the one asked for, which may have opened another. */
  constructor(sim: Simulation, level: SimOptions["level"]) {
    this.#sim = sim;
    this.#start = { seed: sim.seed, level, config: sim.config };
    sim.observers.add({
      ticked: (actions) => this.#note(sim.tick - 1, actions),
      crashed: (actions) => this.#note(sim.tick, actions),
      posed: (pose) => this.#entries.push({ tick: sim.tick, pose }),
    });
  }

  toReplay(): Replay {
    return disposingAfter(startSimulation(this.#sim.game, this.#start, []), (second) => this.#recordOn(second));
  }

  #recordOn(second: Simulation): Replay {
    const first = this.#sim;
    // The same words in every engine, so that a scenario always gives the same file.
    const recorder = record(second, { recordedOn: "ticktape/testing" });
    const run = attempt(() => this.#repeatOn(second));
    if (second.tick === first.tick && second.crash?.system === first.crash?.system && second.hash() === first.hash())
      return recorder.finish();
    const how = run.ok ? "ends in another state" : `fails (${messageOf(run.error)})`;
    return fail(
      "bad-call",
      `cannot make a replay: a second run of this scenario ${how}. The game reads something outside its world; look for it with: ticktape check`,
    );
  }

  #note(tick: number, actions: readonly CheckedAction[]): void {
    for (const action of actions) this.#entries.push({ tick, action });
  }

  #repeatOn(sim: Simulation): void {
    for (const entry of this.#entries) {
      sim.step(entry.tick - sim.tick);
      if ("pose" in entry) sim.applyPose(entry.pose);
      else sim.controls.give(entry.action);
    }
    sim.step(this.#sim.tick - sim.tick + (this.#sim.crash ? 1 : 0));
    for (const action of this.#sim.controls.pending) sim.controls.give(action);
  }
}

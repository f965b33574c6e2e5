/**
 * Ways to run the same inputs that make no difference to a deterministic game. Each returns one or more traces, and
 * every one of them should equal the trace of a plain run.
 */

import type { Checkpoint, Game } from "../../src/core/index.ts";
import {
  failedExternalsOf,
  readSnapshot,
  type Simulation,
  type StateImage,
  startSimulation,
} from "../../src/core/internal.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { type CheckedInputs, Playback, type Trace, TracedPlayback, watchingWrites } from "../../src/replay/internal.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { openInputs } from "../host/runner/open-inputs.ts";
import { defineTask } from "../host/runner/task.ts";
import { playOtherStarts } from "./other-starts.ts";
import { moveAbroad, replaceModules, skewMath, skewPowers } from "./surroundings.ts";

/** About as far as rollback netcode goes back. It is prime, so that it does not keep step with a game's periods. */
const REWIND_TICKS = 7;
/** Where moved rows begin. It is prime, so that a row's remainders change too. */
const FIRST_MOVED_ROW = 37;

/** What is done to the process before the run begins. */
export type Preparation = "other-starts" | "abroad" | "minified" | "skewed-math" | "skewed-powers";

export type Experiment = { readonly after?: readonly Preparation[] } & (
  | { readonly kind: "plain" | "rows" | "twice" | "interleaved" | "restore" | "rewind" }
  /** Those five in one: `rows`, `twice` and `interleaved`, and `restore` and `rewind` if the state can be copied. */
  | { readonly kind: "combined"; readonly canCopy: boolean }
  /** `save` is the text of a save made at `tick`. It is played to the end, unless `until` is given. */
  | { readonly kind: "load"; readonly tick: number; readonly save: string; readonly until?: number }
);

function runExperiment(game: Game, inputs: CheckedInputs, experiment: Experiment, watch?: number): Trace[] {
  const start = (sim?: Simulation): TracedPlayback => new TracedPlayback(inputs, { ...watchingWrites(watch), sim });
  const startMovingRows = (everyTicks: number): TracedPlayback =>
    new TracedPlayback(inputs, {
      ...watchingWrites(watch),
      onTick({ tick, entities }) {
        if ((tick - inputs.firstTick) % everyTicks === 0) entities.closeGaps(FIRST_MOVED_ROW);
      },
    });
  switch (experiment.kind) {
    case "plain":
      return [finished(start())];
    case "rows":
      return [finished(startMovingRows(1))];
    case "twice":
      return [finished(start()), finished(start())];
    case "interleaved":
      return [interleaved(start())];
    case "restore":
      return shadowed(start(), start);
    case "rewind":
      return [rewound(start())];
    case "combined": {
      // Restoring would clear the very caches that a rewind leaves stale, so each has a run of its own.
      const first = experiment.canCopy ? handedOn(start()) : finished(start());
      // Nothing runs between these two. Another sim or a second pass could undo what a run leaves, as by reversing a list again.
      const second = finished(start());
      if (!experiment.canCopy) return [first, second, interleaved(startMovingRows(REWIND_TICKS))];
      const run = startMovingRows(REWIND_TICKS);
      const other = otherSeed(run);
      const third = rewound(run, other);
      other?.dispose();
      return [first, second, third];
    }
    case "load": {
      const sim = attempt(() => readSnapshot(game, JSON.parse(experiment.save)));
      if (sim.ok) return [finished(start(sim.value), experiment.until)];
      const { tick } = experiment;
      const crash = { tick, system: "(load)", message: messageOf(sim.error) };
      return [{ firstTick: tick, checks: [], crash, failedExternals: failedExternalsOf(sim.error) }];
    }
  }
}

/** Plays to `tick` or the end, and disposes of the sim. */
function finished(run: TracedPlayback, tick?: number): Trace {
  run.playTo(tick).dispose();
  return run.trace;
}

/** Whether a copy of the run's sim could start a playback of its own: at the last tick its poses are already made. */
export function canResume(run: Playback): boolean {
  return !run.done && run.tick < run.inputs.lastTick;
}

/** A sim of another seed. The inputs were not made for it, so it may crash, and then drops out. */
function otherSeed(run: TracedPlayback): Playback | undefined {
  if (!run.hasBegun) return undefined;
  const { game, seed, level, config } = run.sim;
  const begin = (): Simulation => startSimulation(game, { seed: (seed + 1) >>> 0, level, config });
  return new Playback({ ...run.inputs, begin });
}

/** Takes turns with a sim of another seed. */
function interleaved(run: TracedPlayback): Trace {
  const other = otherSeed(run);
  if (!other) return run.trace;
  while (!run.done) {
    other.step();
    run.step();
  }
  other.dispose();
  return finished(run);
}

/** Every tick is taken by a new sim, restored from the one before. */
function handedOn(run: TracedPlayback): Trace {
  let image: StateImage | undefined;
  while (canResume(run)) {
    image = run.sim.capture(image);
    const next = run.sim.forkFrom(image);
    run.dispose();
    run.step(next);
  }
  return finished(run);
}

/** At every tick, a new sim is restored from the run's state, and takes the same step after it. */
function shadowed(run: TracedPlayback, start: (sim: Simulation) => TracedPlayback): Trace[] {
  if (!canResume(run)) return [finished(run)];
  const shadows = start(run.sim.fork());
  while (!run.done && !shadows.done) {
    const shadow = run.sim.fork();
    run.step();
    shadows.dispose();
    shadows.step(shadow);
  }
  shadows.dispose();
  run.dispose();
  return [run.trace, shadows.trace];
}

/** Runs a few ticks, rewinds, and runs them again. The second pass is the one that is traced. `other` steps between the two. */
function rewound(run: TracedPlayback, other?: Playback): Trace {
  let checkpoint: Checkpoint | undefined;
  while (canResume(run)) {
    const { sim, tick } = run;
    checkpoint = sim.checkpoint(checkpoint);
    new Playback(run.inputs, { sim }).playTo(tick + REWIND_TICKS);
    sim.rewind(checkpoint);
    other?.step();
    run.playTo(tick + REWIND_TICKS);
  }
  return finished(run);
}

export interface ExperimentRequest {
  readonly inputs: ReplayInputs;
  readonly experiment: Experiment;
  readonly watch?: number;
  /** The code of the game's modules by path, for an experiment that comes after `minified`. */
  readonly minified?: Readonly<Record<string, string>>;
}

/** In a fresh process: runs one experiment. */
export default defineTask(
  import.meta.url,
  async ({ inputs: recorded, experiment, watch, minified }: ExperimentRequest, subject): Promise<Trace[]> => {
    const { after = [] } = experiment;
    if (after.includes("abroad")) moveAbroad();
    if (after.includes("skewed-math")) skewMath();
    const expectReplaced = minified && replaceModules(minified);
    if (after.includes("skewed-powers")) skewPowers();
    const opened = await openInputs(subject, recorded).catch(messageOf);
    // It loaded for the plain run, so this is a difference like any other.
    if (typeof opened === "string") {
      const tick = recorded.start?.tick ?? 0;
      return [{ firstTick: tick, checks: [], crash: { tick, system: "(loading)", message: opened } }];
    }
    expectReplaced?.();
    const { game, inputs } = opened;
    if (after.includes("other-starts")) playOtherStarts(game, recorded, inputs);
    return runExperiment(game, inputs, experiment, watch);
  },
  ({ inputs }) => inputs.length,
);

/**
 * Ways to run the same inputs that make no difference to a deterministic game. Each returns one or more traces, and
 * every one of them should equal the trace of a plain run.
 */

import type { Checkpoint, Game } from "../../src/core/index.ts";
import { attempt, messageOf, readSnapshot, type Simulation, startSimulation } from "../../src/core/internal.ts";
import {
  type CheckedInputs,
  Playback,
  type Trace,
  TracedPlayback,
  type TraceOptions,
} from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { openSubject, type Subject } from "../host/project/subject.ts";

/** About as far as rollback netcode goes back. It is prime, so that it does not keep step with a game's periods. */
const REWIND_TICKS = 7;

export type Experiment =
  | { readonly kind: "plain" | "twice" | "interleaved" | "restore" | "rewind" }
  /** `save` is the text of a save made at `tick`. */
  | { readonly kind: "load"; readonly tick: number; readonly save: string };

function runExperiment(game: Game, inputs: CheckedInputs, experiment: Experiment, options: TraceOptions): Trace[] {
  const start = (sim?: Simulation): TracedPlayback => new TracedPlayback(inputs, { ...options, sim });
  switch (experiment.kind) {
    case "plain":
      return [finished(start())];
    case "twice":
      return [finished(start()), finished(start())];
    case "interleaved":
      return [interleaved(start(), options)];
    case "restore":
      return shadowed(start(), start);
    case "rewind":
      return [rewound(start(), options)];
    case "load": {
      const sim = attempt(() => readSnapshot(game, JSON.parse(experiment.save)));
      if (sim.ok) return [finished(start(sim.value))];
      const { tick } = experiment;
      return [{ firstTick: tick, checks: [], crash: { tick, system: "(load)", message: messageOf(sim.error) } }];
    }
  }
}

/** Plays to the end, and disposes of the sim. */
function finished(run: TracedPlayback): Trace {
  run.playTo().dispose();
  return run.trace;
}

/** Whether a copy of the run's sim could start a playback of its own: at the last tick its poses are already made. */
export function canResume(run: Playback): boolean {
  return !run.done && run.tick < run.inputs.lastTick;
}

/** Takes turns with a sim of another seed. Those inputs were not made for it, so it may crash, and then drops out. */
function interleaved(run: TracedPlayback, { probes = [] }: TraceOptions): Trace {
  if (!run.hasBegun) return run.trace;
  const { game, seed, level, config } = run.sim;
  const begin = (): Simulation => startSimulation(game, { seed: (seed + 1) >>> 0, level, config }, probes);
  const other = new Playback({ ...run.inputs, begin });
  while (!run.done) {
    other.step();
    run.step();
  }
  other.dispose();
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

/** Runs a few ticks, rewinds, and runs them again. The second pass is the one that is traced. */
function rewound(run: TracedPlayback, { probes = [] }: TraceOptions): Trace {
  let checkpoint: Checkpoint | undefined;
  while (canResume(run)) {
    const { sim, tick } = run;
    const tracing = sim.probes;
    checkpoint = sim.checkpoint(checkpoint);
    new Playback(run.inputs, { sim, probes }).playTo(tick + REWIND_TICKS);
    sim.rewind(checkpoint);
    sim.probes = tracing;
    run.playTo(tick + REWIND_TICKS);
  }
  return finished(run);
}

export interface ExperimentRequest {
  readonly subject: Subject;
  readonly experiment: Experiment;
  readonly watch?: number;
}

/** In a fresh process: runs one experiment. */
export default defineTask(
  import.meta.url,
  async ({ subject, experiment, watch }: ExperimentRequest): Promise<Trace[]> => {
    const { game, inputs } = await openSubject(subject);
    return runExperiment(game, inputs, experiment, { watch, probes: [HEARTBEAT] });
  },
);

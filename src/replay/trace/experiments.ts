/**
 * Ways to run the same inputs that make no difference to a deterministic game. Each returns one or more traces, and
 * every one of them should equal the trace of a plain run.
 */
import type { Game } from "../../core/declare/game.ts";
import { startSimulation } from "../../core/sim/create-sim.ts";
import type { Checkpoint } from "../../core/sim/sim-api.ts";
import { Simulation } from "../../core/sim/simulation.ts";
import { readSnapshot } from "../../core/snapshot/read-snapshot.ts";
import { systemFailureOf } from "../crash.ts";
import type { Script } from "../script.ts";
import { type Trace, TracedRun, type TraceOptions } from "./trace.ts";

/** About as far as rollback netcode goes back. It is prime, so that it does not keep step with a game's periods. */
const REWIND_TICKS = 7;

export type Experiment =
  | { readonly kind: "plain" | "twice" | "interleaved" | "shadow" | "rewind" }
  /** `save` is the text of a save made at `tick`. */
  | { readonly kind: "load"; readonly tick: number; readonly save: string };

export function runExperiment(game: Game, script: Script, experiment: Experiment, options: TraceOptions): Trace[] {
  const start = (from?: Simulation): TracedRun => new TracedRun(script, { ...options, from });
  switch (experiment.kind) {
    case "plain":
      return [start().finish()];
    case "twice":
      return [start().finish(), start().finish()];
    case "interleaved":
      return [interleaved(start(), script, options)];
    case "shadow":
      return shadowed(start(), start);
    case "rewind":
      return [rewound(start(), script, options)];
    case "load":
      return [start(new Simulation(readSnapshot(game, JSON.parse(experiment.save)))).finish()];
  }
}

/** Takes turns with a sim of another seed. Those inputs were not made for it, so it may crash, and then drops out. */
function interleaved(run: TracedRun, script: Script, { probes = [] }: TraceOptions): Trace {
  if (!run.sim) return run.trace;
  const { game, seed, level, config } = run.sim;
  let other: Simulation | undefined;
  systemFailureOf(() => {
    other = startSimulation(game, { seed: (seed + 1) >>> 0, level, config }, probes);
  });
  while (!run.done) {
    if (other && systemFailureOf(() => script.advance(other as Simulation))) other = undefined;
    run.step();
  }
  return run.trace;
}

/** At every tick, a new sim is restored from the run's state, and takes the same step after it. */
function shadowed(run: TracedRun, start: (from: Simulation) => TracedRun): Trace[] {
  // A run of no ticks has already made its poses, and a shadow would make them again.
  if (!run.sim || run.done) return [run.trace];
  const shadows = start(run.sim.fork());
  while (!run.done && shadows.sim) {
    const shadow = run.sim.fork();
    run.step();
    shadows.step(shadow);
  }
  return [run.trace, shadows.trace];
}

/** Runs a few ticks, rewinds, and runs them again. The second pass is the one that is traced. */
function rewound(run: TracedRun, script: Script, { probes = [] }: TraceOptions): Trace {
  let checkpoint: Checkpoint | undefined;
  while (run.sim && !run.done) {
    const { sim } = run;
    const until = Math.min(sim.tick + REWIND_TICKS, script.lastTick);
    const tracing = sim.probes;
    checkpoint = sim.checkpoint(checkpoint);
    sim.probes = probes;
    systemFailureOf(() => {
      while (sim.tick < until && sim.outcome === null) script.advance(sim);
    });
    sim.rewind(checkpoint);
    sim.probes = tracing;
    while (sim.tick < until && !run.done) run.step();
  }
  return run.trace;
}

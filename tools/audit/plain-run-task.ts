/** In a fresh process: the plain run that all others are compared with, under traps, and checked after every tick. */

import { findBrokenInvariant, type Probe, type Simulation } from "../../src/core/internal.ts";
import { type CheckedInputs, type Trace, TracedPlayback } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { openSubject, type Subject } from "../host/project/subject.ts";
import { canResume, type Experiment } from "./experiments.ts";
import type { AuditFinding } from "./finding.ts";
import { TrapLog } from "./trap-log.ts";
import { installTraps } from "./traps.ts";

/** Where in a run the saves are made. The uneven shares keep them off the round ticks at which games do things. */
const SAVE_POINTS = [0, 0.137, 0.389, 0.641, 0.883];

export interface PlainRunRequest {
  readonly subject: Subject;
  /** An invariant that is known to fail at this tick, to ask after each of its systems. */
  readonly blame?: { readonly tick: number; readonly name: string };
}

export interface PlainRun {
  readonly trace: Trace;
  readonly loads: readonly Extract<Experiment, { kind: "load" }>[];
  readonly findings: readonly AuditFinding[];
}

export default defineTask(import.meta.url, async ({ subject, blame }: PlainRunRequest): Promise<PlainRun> => {
  const log = new TrapLog();
  const removeTraps = installTraps((name, kind) => log.note(name, kind));
  try {
    const { trace, loads, findings } = examine((await openSubject(subject)).inputs, log, blame);
    return { trace, loads, findings: [...log.findings, ...findings] };
  } finally {
    removeTraps();
  }
});

function examine(inputs: CheckedInputs, log: TrapLog, blame: PlainRunRequest["blame"]): PlainRun {
  let breaker: string | undefined;
  let sim: Simulation | undefined;
  const blameProbe: Probe = {
    leave(system, { tick }) {
      // An invariant may lapse and recover within a tick, so the one to blame is the last to break it.
      if (sim && tick === blame?.tick) breaker = findBrokenInvariant(sim, blame.name) ? (breaker ?? system) : undefined;
    },
  };
  const { firstTick, lastTick } = inputs;
  const saveTicks = SAVE_POINTS.map((share) => firstTick + Math.floor(share * (lastTick - firstTick)));
  const loads: PlainRun["loads"][number][] = [];
  const run = new TracedPlayback(inputs, { probes: [HEARTBEAT, log, blameProbe], lookFor: ["nan", "invariant"] });
  if (run.hasBegun) sim = run.sim;
  for (const tick of new Set(saveTicks)) {
    if (canResume(run.playTo(tick))) loads.push({ kind: "load", tick, save: JSON.stringify(run.sim.snapshot()) });
  }
  const { trace, faults } = run.playTo();
  log.leave();
  const findings = faults.map((fault) =>
    fault.kind === "invariant" ? { ...fault, system: fault.tick === 0 ? "setup" : breaker } : fault,
  );
  return { trace, loads, findings };
}

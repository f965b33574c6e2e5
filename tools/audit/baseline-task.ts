/** In a fresh process: the plain run that all others are compared with, under traps, and checked after every tick. */
import type { Probe } from "../../src/core/sim/run-systems.ts";
import type { Simulation } from "../../src/core/sim/simulation.ts";
import type { Script } from "../../src/replay/script.ts";
import type { Experiment } from "../../src/replay/trace/experiments.ts";
import { findBrokenInvariant, findNaN } from "../../src/replay/trace/health.ts";
import { type Trace, TracedRun } from "../../src/replay/trace/trace.ts";
import { beat, HEARTBEAT } from "../processes/heartbeat.ts";
import type { AuditFinding } from "./finding.ts";
import { openSubject, type Subject } from "./subject.ts";
import { TrapLog } from "./trap-log.ts";
import { installTraps } from "./traps.ts";

/** Where in a run the saves are made. The uneven shares keep them off the round ticks at which games do things. */
const SAVE_POINTS = [0, 0.137, 0.389, 0.641, 0.883];

export interface BaselineRequest {
  readonly subject: Subject;
  /** An invariant that is known to fail at this tick, to ask after each of its systems. */
  readonly blame?: { readonly tick: number; readonly name: string };
}

export interface Baseline {
  readonly trace: Trace;
  readonly loads: readonly Extract<Experiment, { kind: "load" }>[];
  readonly findings: readonly AuditFinding[];
}

export default async function baselineTask({ subject, blame }: BaselineRequest): Promise<Baseline> {
  const log = new TrapLog();
  const removeTraps = installTraps((name, kind) => log.note(name, kind));
  try {
    const { trace, loads, findings } = examine((await openSubject(subject)).script, log, blame);
    return { trace, loads, findings: [...log.findings, ...findings] };
  } finally {
    removeTraps();
  }
}

function examine(script: Script, log: TrapLog, blame: BaselineRequest["blame"]): Baseline {
  let nan: AuditFinding | undefined;
  let invariant: AuditFinding | undefined;
  let breaker: string | undefined;
  let current: Simulation | undefined;
  const examiner: Probe = {
    leave(system, state) {
      const found = nan ? undefined : findNaN(state);
      if (found) nan = { kind: "nan", tick: state.tick, system, ...found };
      // An invariant may lapse and recover within a tick, so the one to blame is the last to break it.
      if (current && state.tick === blame?.tick)
        breaker = findBrokenInvariant(current, blame.name) ? (breaker ?? system) : undefined;
    },
  };
  const saveTicks = SAVE_POINTS.map(
    (share) => script.firstTick + Math.floor(share * (script.lastTick - script.firstTick)),
  );
  const loads: Baseline["loads"][number][] = [];
  const run = new TracedRun(script, { probes: [HEARTBEAT, log, examiner] });
  for (current = run.sim; current; current = run.sim) {
    const { tick } = current;
    beat("(invariants)", tick);
    const broken = invariant ? undefined : findBrokenInvariant(current);
    if (broken) invariant = { kind: "invariant", tick, system: tick === 0 ? "setup" : breaker, ...broken };
    if (run.done) break;
    if (saveTicks.includes(tick)) loads.push({ kind: "load", tick, save: JSON.stringify(current.snapshot()) });
    run.step();
  }
  log.leave();
  const { crash } = run.trace;
  const findings = [nan, invariant, crash && { kind: "crash" as const, ...crash }].filter(
    (finding) => finding !== undefined,
  );
  return { trace: run.trace, loads, findings };
}

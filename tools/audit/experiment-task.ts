/** In a fresh process: runs one experiment. */
import { type Experiment, runExperiment } from "../../src/replay/trace/experiments.ts";
import type { Trace } from "../../src/replay/trace/trace.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { openSubject, type Subject } from "./subject.ts";

export interface ExperimentRequest {
  readonly subject: Subject;
  readonly experiment: Experiment;
  readonly watch?: number;
}

export default async function experimentTask({ subject, experiment, watch }: ExperimentRequest): Promise<Trace[]> {
  const { game, script } = await openSubject(subject);
  return runExperiment(game, script, experiment, { watch, probes: [HEARTBEAT] });
}

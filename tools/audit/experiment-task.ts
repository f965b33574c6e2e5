/** In a fresh process: runs one experiment. */

import { type Experiment, runExperiment } from "../../src/replay/trace/experiments.ts";
import type { Trace } from "../../src/replay/trace/trace.ts";
import { HEARTBEAT } from "../processes/heartbeat.ts";
import { defineTask } from "../processes/task.ts";
import { openSubject, type Subject } from "./subject.ts";

export interface ExperimentRequest {
  readonly subject: Subject;
  readonly experiment: Experiment;
  readonly watch?: number;
}

export default defineTask(
  import.meta.url,
  async ({ subject, experiment, watch }: ExperimentRequest): Promise<Trace[]> => {
    const { game, inputs } = await openSubject(subject);
    return runExperiment(game, inputs, experiment, { watch, probes: [HEARTBEAT] });
  },
);

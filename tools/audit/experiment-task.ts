/** In a fresh process: runs one experiment. */

import type { Trace } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { openSubject, type Subject } from "../host/project/subject.ts";
import { type Experiment, runExperiment } from "./experiments.ts";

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

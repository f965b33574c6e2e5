/** The other ways to run a subject, each with the kind of cause that its failure points to. */

import type { Trace } from "../../src/replay/internal.ts";
import type { Engine } from "../host/engines/engine.ts";
import type { Answer } from "../host/processes/supervise.ts";
import type { RunName } from "../host/project/config.ts";
import type { Subject } from "../host/project/subject.ts";
import { number } from "../host/terminal/words.ts";
import type { Experiment } from "./experiments.ts";
import type { Cause } from "./finding.ts";
import type { PlainRun } from "./plain-run-task.ts";

export interface Trial {
  /** Absent for the second plain run and the engines, which are always made. */
  readonly name?: RunName;
  /** Completes "the result differs …". */
  readonly when: string;
  readonly cause: Cause;
  /** Every call repeats the whole trial, where nothing has run before. */
  run(watch?: number): Promise<Answer<Trace[]>>;
}

export type RunExperiment = (experiment: Experiment, watch?: number) => Promise<Answer<Trace[]>>;

/** From the one that says most about the cause: a game that fails an earlier trial mostly fails the later ones too. */
export function experimentTrials(run: RunExperiment, { loads }: PlainRun): Trial[] {
  const trial = (when: string, cause: Cause, experiment: Experiment): Trial => ({
    name: experiment.kind === "plain" ? undefined : experiment.kind,
    when,
    cause,
    run: (watch) => run(experiment, watch),
  });
  return [
    trial("in a fresh process", "outside-input", { kind: "plain" }),
    trial("in a second run in one process", "shared-state", { kind: "twice" }),
    trial("when taking turns with another sim", "shared-state", { kind: "interleaved" }),
    trial("when restored in memory", "unsaved-state", { kind: "restore" }),
    trial("after a rewind", "unsaved-state", { kind: "rewind" }),
    ...loads.map((load) => trial(`after loading a save of tick ${number(load.tick)}`, "unsaved-state", load)),
  ];
}

export function engineTrial(engine: Engine, subject: Subject): Trial {
  return {
    when: `in ${engine.name}`,
    cause: "engine",
    async run(watch) {
      const { value, stop } = await engine.trace(subject, watch);
      return stop ? { stop } : { value: [value] };
    },
  };
}

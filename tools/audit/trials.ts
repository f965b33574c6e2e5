/** The other ways to run a subject, each with the kind of cause that its failure points to. */

import type { ReplayInputs } from "../../src/replay/index.ts";
import type { Trace } from "../../src/replay/internal.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { type BrowserSettings, findBrowser } from "../host/engines/find-browser.ts";
import { RUN_NAMES, type RunName } from "../host/project/config.ts";
import type { Answer, Runner } from "../host/runner/runner.ts";
import type { PageConditions, Subject } from "../host/runner/task.ts";
import { number } from "../host/terminal/words.ts";
import type { Experiment, Preparation } from "./experiments.ts";
import type { AuditFinding, Cause, SkippedRun } from "./finding.ts";
import type { PlainRun } from "./plain-run-task.ts";
import traceTask from "./trace-task.ts";

const BROWSERS = ["chromium", "firefox"] as const;

export interface Trial {
  /** What a waiver calls it. A trial without a name is always made. */
  readonly name?: RunName;
  /** Completes "the result differs …". */
  readonly when: string;
  readonly cause: Cause;
  readonly experiment?: Experiment;
  /** Every call repeats the whole trial, where nothing has run before. */
  run(watch?: number): Promise<Answer<Trace[]>>;
}

export interface Played {
  readonly game: Subject;
  readonly inputs: ReplayInputs;
}

export type RunExperiment = (experiment: Experiment, watch?: number) => Promise<Answer<Trace[]>>;

/** The preparations that would only repeat, without a line, what the traps have found of this kind of input. */
const REPEATS: Partial<Record<Preparation, string>> = { abroad: "locale", "skewed-math": "math" };

function trialOf(run: RunExperiment, when: string, cause: Cause, experiment: Experiment, name?: RunName): Trial {
  return { name, when, cause, experiment, run: (watch) => run(experiment, watch) };
}

/** From the one that says most about the cause: a game that fails an earlier trial mostly fails the later ones too. */
export function experimentTrials(run: RunExperiment, baseline: PlainRun, seen: readonly AuditFinding[]): Trial[] {
  const { loads, hasPowersAtLoad } = baseline;
  const named = (when: string, cause: Cause, experiment: Experiment & { kind: RunName }): Trial =>
    trialOf(run, when, cause, experiment, experiment.kind);
  const prepared = (when: string, cause: Cause, after: readonly Preparation[], name?: RunName): Trial[] =>
    seen.some((found) => found.kind === "hidden-input" && found.input === REPEATS[after[0]])
      ? []
      : [trialOf(run, when, cause, { kind: "plain", after }, name)];
  return [
    trialOf(run, "in a fresh process", "outside-input", { kind: "plain" }),
    ...prepared("in another time zone and locale", "locale", ["abroad"]),
    ...prepared("with minified names", "names", ["minified"]),
    ...prepared(
      "with Math wrong in the last bit",
      "math",
      hasPowersAtLoad ? ["skewed-math", "skewed-powers"] : ["skewed-math"],
    ),
    trialOf(run, "with the entities in other rows", "rows", { kind: "rows" }),
    named("in a second run in one process", "shared-state", { kind: "twice" }),
    named("when taking turns with another sim", "shared-state", { kind: "interleaved" }),
    ...prepared("after other levels and configs ran in the process", "left-behind", ["other-starts"], "twice"),
    named("when restored in memory", "unsaved-state", { kind: "restore" }),
    named("after a rewind", "unsaved-state", { kind: "rewind" }),
    ...loads.map((load, index) =>
      named(`after loading a save of tick ${number(load.tick)}`, "unsaved-state", {
        ...load,
        until: loads[index + 1]?.tick,
      }),
    ),
  ];
}

/** One trial that passes only if all of its `parts` would. A load is never a part: it needs a process where nothing has run. */
export function combine(run: RunExperiment, trials: readonly Trial[]): { combined: Trial; parts: Trial[] } {
  const has = (kind: Experiment["kind"]): boolean => trials.some(({ experiment }) => experiment?.kind === kind);
  const isWhole = has("twice") && has("interleaved") && has("restore") === has("rewind");
  const parts = trials.filter(({ experiment }) =>
    isWhole ? experiment?.kind !== "load" : experiment?.kind === "plain",
  );
  const after = parts.flatMap(({ experiment }) => experiment?.after ?? []);
  const experiment: Experiment = isWhole
    ? { kind: "combined", canCopy: has("restore"), after }
    : { kind: "plain", after };
  return { combined: trialOf(run, "with every disturbance at once", "shared-state", experiment), parts };
}

/** A plain run, wherever this runner makes it. */
export function tracedTrial(when: string, cause: Cause, runner: Runner, { game, inputs }: Played): Trial {
  return {
    when,
    cause,
    async run(watch) {
      const { value, stop } = await runner.call(traceTask, game, { inputs, watch });
      return stop ? { stop } : { value: [value] };
    },
  };
}

interface PageTrials {
  /** The first is a plain run. */
  readonly trials: readonly Trial[];
  /** The browsers among them, beside that of the plain run. */
  readonly browsers: readonly string[];
  readonly skipped: readonly SkippedRun[];
}

/** The other ways to run a page, and those that cannot be made. `engines` are those that the user asked for. */
export function pageTrials(
  runner: Runner,
  played: Played,
  settings: BrowserSettings,
  engines: readonly string[],
): PageTrials {
  const trial = (when: string, cause: Cause, page?: PageConditions): Trial =>
    tracedTrial(when, cause, runner.with({ page }), played);
  const missing = BROWSERS.flatMap((run) => {
    const found = attempt(() => findBrowser(run, settings));
    return found.ok ? [] : { run, reason: messageOf(found.error) };
  });
  const [, ...browsers] = BROWSERS.filter((name) => !missing.some(({ run }) => run === name));
  const otherEngines = engines.filter((name) => !BROWSERS.some((browser) => browser === name));
  return {
    trials: [
      trial("when played again", "outside-page"),
      trial("with slow assets", "load-order", { hasSlowAssets: true }),
      ...browsers.map((browser) => trial(`in ${browser}`, "browser", { browser })),
    ],
    browsers,
    skipped: [
      ...missing,
      ...otherEngines.map((run) => ({ run, reason: "a page is replayed only in Chromium and Firefox" })),
      ...RUN_NAMES.map((run) => ({ run, reason: "a page cannot be saved, and no two of its runs share anything" })),
    ],
  };
}

/** Audits one subject: a baseline, then the trials in as few runs as can hold them, and one by one only after a mismatch. */

import pLimit, { type LimitFunction } from "p-limit";
import { randomInputs } from "../../src/bots/internal.ts";
import type { Snapshot } from "../../src/core/index.ts";
import { firstMismatch, type Trace } from "../../src/replay/internal.ts";
import type { Engine } from "../host/engines/engine.ts";
import { FreshProcesses } from "../host/processes/fresh-processes.ts";
import { inFreshProcess, loaded } from "../host/processes/game-process.ts";
import type { PoolOptions } from "../host/processes/pool.ts";
import type { Answer } from "../host/processes/supervise.ts";
import { defineTask } from "../host/processes/task.ts";
import { type AuditWaiver, RUN_NAMES, type RunName } from "../host/project/config.ts";
import { loadGame } from "../host/project/load-game.ts";
import type { Subject } from "../host/project/subject.ts";
import changedDerivedTask from "./changed-derived.ts";
import { attemptAll, findingsOf, hasFailed } from "./compare.ts";
import experimentTask, { type Experiment, type ExperimentRequest } from "./experiments.ts";
import type { AuditFinding, AuditResult, HiddenInput, SkippedRun } from "./finding.ts";
import { earliestMismatch } from "./locate.ts";
import mathAtLoadTask from "./math-at-load-task.ts";
import { minifiedModules } from "./minified-modules.ts";
import plainRunTask, { type PlainRun, type PlainRunRequest } from "./plain-run-task.ts";
import { placingStops } from "./pulse.ts";
import runOnTask from "./run-on-task.ts";
import tableWritesTask, { explainedBy, pointsToModuleState, type TableWritesRequest } from "./table-writes-task.ts";
import { combine, engineTrial, experimentTrials, type RunExperiment, type Trial } from "./trials.ts";
import { covers, Waivers } from "./waivers.ts";

const DEFAULT_SECONDS = 30;
const NEED_A_SAVE: readonly RunName[] = ["restore", "rewind", "load"];
/** Those that every audit makes. */
const HEALTHY_RUNS: readonly Experiment["kind"][] = ["combined", "load"];

export class Auditor implements Disposable {
  readonly #options: PoolOptions;
  readonly #engines: readonly Engine[];
  readonly #waivers: Waivers;
  readonly #limit: LimitFunction;
  readonly #experiments: FreshProcesses<ExperimentRequest, Trace[]>;
  readonly #minified = new Map<string, Promise<Record<string, string>>>();

  constructor(options: PoolOptions, engines: readonly Engine[] = [], waivers = new Waivers()) {
    // A game's log would be repeated by every run.
    this.#options = { ...options, quiet: true };
    this.#engines = engines;
    this.#waivers = waivers;
    this.#limit = pLimit(options.jobs);
    this.#experiments = new FreshProcesses(experimentTask, { ...this.#options, roomyHeap: true });
    // The experiments of even one subject repay a bundle.
    this.#experiments.bundle();
  }

  [Symbol.dispose](): void {
    this.#experiments[Symbol.dispose]();
  }

  async auditGenerated(request: GenerateRequest): Promise<AuditResult> {
    const inputs = loaded(await this.#limit(() => inFreshProcess(generateTask, request, this.#options)));
    const level = inputs.level === null ? "" : `, level ${inputs.level}`;
    return this.audit(`${inputs.game.id}, seed ${request.seed}${level}`, { module: request.module, inputs });
  }

  /** Audits the run that goes on from a save with no new input. */
  async auditSave(file: string, module: string, save: Snapshot): Promise<AuditResult> {
    const inputs = loaded(await this.#limit(() => inFreshProcess(runOnTask, { module, save }, this.#options)));
    return { kind: "save", ...(await this.audit(file, { module, inputs }, undefined, true)) };
  }

  /** `recorded` is what the subject's file expects, if it came from one. */
  async audit(file: string, subject: Subject, recorded?: Trace, isSave = false): Promise<AuditResult> {
    const asked = this.#engines.map(({ name }) => name);
    let hasRunEngines = false;
    const game = subject.inputs.game.id;
    const waivers = this.#waivers.of(game);
    const applied = new Set<AuditWaiver>();
    const skippedRuns: SkippedRun[] = [];
    /** `suspects` may explain a mismatch, and so follow it. */
    const result = (
      ticks: number,
      runs: number,
      unsorted: readonly AuditFinding[],
      suspects: readonly AuditFinding[] = [],
    ): AuditResult => {
      const findings = [...unsorted.toSorted((a, b) => (a.tick ?? 0) - (b.tick ?? 0)), ...suspects];
      const ok = findings.length === 0;
      return {
        file,
        ok,
        status: ok ? "passed" : "failed",
        ticks,
        runs,
        skippedRuns,
        waivers: [...applied],
        engines: hasRunEngines ? asked : [],
        skippedEngines: hasRunEngines ? [] : asked,
        tick: findings[0]?.tick,
        system: findings[0]?.system,
        findings,
      };
    };
    const { value: baseline, stop } = await this.#plainRun({ subject, waivers });
    const isCutShort = !baseline || baseline.findings.some(({ kind }) => kind === "changed-external");
    this.#waivers.noteAudit(game, !isCutShort && !baseline.trace.crash);
    if (isCutShort) skippedRuns.push(...RUN_NAMES.map((run) => ({ run, reason: "the plain run did not finish" })));
    if (stop) return result(0, 1, [{ kind: "stopped", when: "in a plain run", ...stop }]);

    const ticks = Math.max(baseline.trace.checks.length - 1, 0);
    const seen = (await this.#blamed({ subject, waivers }, baseline)).filter((finding) => {
      // With no input, a game may well stand still.
      if (isSave && finding.kind === "constant-external") return false;
      const waiver = waivers.find((candidate) => covers(candidate, finding));
      if (waiver) this.#waivers.need(waiver);
      if (waiver) applied.add(waiver);
      return !waiver;
    });
    if (isCutShort) return result(ticks, 1, seen);
    const { unsavable } = baseline;
    if (unsavable) skippedRuns.push(...NEED_A_SAVE.map((run) => ({ run, reason: unsavable })));

    const run: RunExperiment = async (experiment, watch) => {
      const minified = experiment.after?.includes("minified") ? await this.#minify(subject.module) : undefined;
      const call = (placesStops: boolean): Promise<Answer<Trace[]>> =>
        this.#experiment({ subject, experiment, watch, placesStops, minified });
      return HEALTHY_RUNS.includes(experiment.kind) ? placingStops(call) : call(true);
    };
    const trials: Trial[] = [];
    for (const trial of experimentTrials(run, baseline, seen)) {
      const { name } = trial;
      if (unsavable && name && NEED_A_SAVE.includes(name)) continue;
      const waiver = this.#waivers.ofRun(game, name);
      if (!name || !waiver) trials.push(trial);
      else {
        if (!applied.has(waiver)) skippedRuns.push({ run: name, reason: `waived: ${waiver.reason}` });
        applied.add(waiver);
        await this.#tryWaived(trial, waiver, baseline.trace);
      }
    }
    const [plain] = trials;
    const { combined, parts } = combine(run, trials);
    const [together, ...apart] = await attemptAll(baseline.trace, [
      combined,
      ...trials.filter((trial) => !parts.includes(trial)),
    ]);
    const separated = hasFailed(together) || apart.some(hasFailed) ? await attemptAll(baseline.trace, parts) : [];
    const attempts = [...separated, ...apart];
    const hasChance = seen.some((found) => found.kind === "hidden-input" && ["random", "clock"].includes(found.input));
    const found = await findingsOf(baseline, plain, attempts.some(hasFailed) ? attempts : [together], hasChance);
    const findings = [...seen, ...(await Promise.all(found.map((finding) => this.#withEvidence(finding, subject))))];
    // A game whose plain runs disagree would disagree with every engine, for no fault of theirs.
    hasRunEngines = !findings.some((found) => found.kind === "mismatch" && found.cause === "outside-input");
    const engineTrials = hasRunEngines ? this.#engines.map((engine) => engineTrial(engine, subject)) : [];
    const limited = engineTrials.map((trial) => ({
      ...trial,
      run: (watch?: number) => this.#limit(() => trial.run(watch)),
    }));
    findings.push(...(await findingsOf(baseline, plain, await attemptAll(baseline.trace, limited))));

    const isLeftBehind = attempts.some((attempt) => attempt.trial.cause === "left-behind" && hasFailed(attempt));
    const derived = findings.flatMap((finding) => (finding.kind === "mismatch" && finding.derived) || []);
    const suspects = findings.some(pointsToModuleState)
      ? await this.#writes({ subject, waivers, isLeftBehind, derived })
      : [];
    const staleAt = recorded && firstMismatch(recorded, baseline.trace);
    if (findings.length === 0 && staleAt !== undefined) findings.push({ kind: "stale", tick: staleAt });
    const explained = findings.map((finding) => explainedBy(suspects, finding));
    return result(ticks, 2 + attempts.length + engineTrials.length, explained, suspects);
  }

  #experiment(request: ExperimentRequest): Promise<Answer<Trace[]>> {
    // Rewriting a package takes the parser, which the bundle cannot reach from its folder.
    const needsParser = request.experiment.after?.includes("skewed-powers");
    return this.#limit(() =>
      needsParser ? inFreshProcess(experimentTask, request, this.#options) : this.#experiments.call(request),
    );
  }

  /** Some causes are narrowed down by a run of their own. */
  async #withEvidence(finding: AuditFinding, subject: Subject): Promise<AuditFinding> {
    if (finding.kind !== "mismatch") return finding;
    if (finding.cause === "math") {
      const { value: calls } = await this.#limit(() => inFreshProcess(mathAtLoadTask, subject.module, this.#options));
      return { ...finding, calls };
    }
    if (finding.cause !== "unsaved-state") return finding;
    const { value: changed } = await this.#limit(() => inFreshProcess(changedDerivedTask, subject, this.#options));
    return changed ? { ...finding, cause: "derived", derived: changed.names, externals: undefined } : finding;
  }

  /** A package that does not bear rewriting must not cost the game its own lines. The mismatch stands without any. */
  async #writes(request: Omit<TableWritesRequest, "watchesPackages">): Promise<HiddenInput[]> {
    for (const watchesPackages of [true, false]) {
      const { value } = await this.#limit(() =>
        inFreshProcess(tableWritesTask, { ...request, watchesPackages }, this.#options),
      );
      if (value) return value;
    }
    return [];
  }

  #minify(module: string): Promise<Record<string, string>> {
    const minified = this.#minified.get(module) ?? minifiedModules(module);
    this.#minified.set(module, minified);
    return minified;
  }

  /** Tells only whether the waiver is needed, so the run stops being tried once it has failed. */
  async #tryWaived(trial: Trial, waiver: AuditWaiver, baseline: Trace): Promise<void> {
    if (this.#waivers.isNeeded(waiver)) return;
    const traces = await trial.run().then(
      ({ value }) => value,
      () => undefined,
    );
    if (!traces || earliestMismatch(baseline, traces)) this.#waivers.need(waiver);
  }

  #plainRun(request: PlainRunRequest): Promise<Answer<PlainRun>> {
    return placingStops((placesStops) =>
      this.#limit(() => inFreshProcess(plainRunTask, { ...request, placesStops }, this.#options)),
    );
  }

  /** The baseline's findings, with the system that broke the invariant, which takes another run. */
  async #blamed(request: PlainRunRequest, { findings }: PlainRun): Promise<readonly AuditFinding[]> {
    const blame = findings.find((finding) => finding.kind === "invariant");
    if (!blame || blame.system) return findings;
    const again = (await this.#plainRun({ ...request, blame })).value?.findings.find(
      ({ kind }) => kind === "invariant",
    );
    return findings.map((finding) => (finding === blame && again?.tick === blame.tick ? again : finding));
  }
}

export interface GenerateRequest {
  readonly module: string;
  readonly seed: number;
  readonly ticks?: number;
}

/** In a game's process: makes up a run's input from the actions that the game declares. */
const generateTask = defineTask(import.meta.url, async ({ module, seed, ticks }: GenerateRequest) => {
  const game = await loadGame(module);
  return randomInputs(game, { seed, ticks: ticks ?? DEFAULT_SECONDS * game.tickRate });
});

export default generateTask;

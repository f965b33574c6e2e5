/** The audit of one run: a baseline, then the trials in as few runs as can hold them, and one by one only after a mismatch. */
import { firstMismatch, type Trace } from "../../src/replay/internal.ts";
import type { Engine } from "../host/engines/engine.ts";
import type { BrowserSettings } from "../host/engines/find-browser.ts";
import { explainFaults } from "../host/lines/fault-lines.ts";
import { type AuditWaiver, RUN_NAMES, type RunName } from "../host/project/config.ts";
import type { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import changedDerivedTask from "../host/verify/changed-derived.ts";
import { attemptAll, findingsOf, hasFailed } from "./compare.ts";
import experimentTask from "./experiments.ts";
import type { AuditFinding, AuditResult, HiddenInput, SkippedRun } from "./finding.ts";
import { minifiedModules } from "./minified-modules.ts";
import plainRunTask, { type PlainRun, type PlainRunRequest } from "./plain-run-task.ts";
import { mathAtLoadTask } from "./surroundings.ts";
import tableWritesTask, { explainedBy, pointsToModuleState } from "./table-writes-task.ts";
import {
  combine,
  experimentTrials,
  type Played,
  pageTrials,
  type RunExperiment,
  type Trial,
  tracedTrial,
} from "./trials.ts";
import { covers, type Waivers } from "./waivers.ts";

const NEED_A_SAVE: readonly RunName[] = ["restore", "rewind", "load"];

export interface AuditedRun extends Played {
  /** What the report calls it. */
  readonly file: string;
  /** What its file expects, if it came from one. */
  readonly recorded?: Trace;
  readonly isSave?: boolean;
}

export interface AuditMeans {
  readonly runner: Runner;
  readonly engines: readonly Engine[];
  readonly waivers: Waivers;
  readonly browsers: BrowserSettings;
}

interface Tried {
  readonly findings: AuditFinding[];
  readonly suspects: readonly HiddenInput[];
}

export class RunAudit {
  readonly #run: AuditedRun;
  readonly #means: AuditMeans;
  /** What most of its tasks are asked. */
  readonly #request: PlainRunRequest;
  readonly #applied = new Set<AuditWaiver>();
  readonly #skippedRuns: SkippedRun[] = [];
  #ticks = 0;
  #runs = 1;
  /** Set once they have run. */
  #engines: readonly string[] | undefined;

  constructor(run: AuditedRun, means: AuditMeans) {
    this.#run = run;
    this.#means = means;
    this.#request = { inputs: run.inputs, waivers: means.waivers.of(run.inputs.game.id) };
  }

  async perform(): Promise<AuditResult> {
    const { game, inputs, recorded } = this.#run;
    const { value: baseline, stop } = await this.#means.runner.call(plainRunTask, game, this.#request);
    const isCutShort = !baseline || baseline.findings.some(({ kind }) => kind === "changed-external");
    this.#means.waivers.noteAudit(inputs.game.id, !isCutShort && !baseline.trace.crash);
    if (isCutShort) this.#skip(RUN_NAMES, "the plain run did not finish");
    if (stop) return this.#result([{ kind: "stopped", when: "in a plain run", ...stop }]);

    this.#ticks = Math.max(baseline.trace.checks.length - 1, 0);
    const explained = await explainFaults(this.#means.runner, game, { inputs }, baseline.findings);
    const seen = explained.filter((finding) => !this.#excuses(finding));
    if (isCutShort) return this.#result(seen);

    const { findings, suspects } = await (isPage(game.module)
      ? this.#tryPage(baseline, seen)
      : this.#tryGame(baseline, seen));
    const staleAt = recorded && firstMismatch(recorded, baseline.trace);
    if (findings.length === 0 && staleAt !== undefined) findings.push({ kind: "stale", tick: staleAt });
    return this.#result(
      findings.map((finding) => explainedBy(suspects, finding)),
      suspects,
    );
  }

  async #tryGame(baseline: PlainRun, seen: readonly AuditFinding[]): Promise<Tried> {
    const trials = await this.#chooseTrials(baseline, seen);
    const { found, isLeftBehind } = await this.#makeTrials(baseline, trials, seen);
    const findings = [...seen, ...found];
    findings.push(...(await this.#tryEngines(baseline, trials[0], findings)));
    return {
      findings,
      suspects: findings.some(pointsToModuleState) ? await this.#suspects(findings, isLeftBehind) : [],
    };
  }

  async #tryPage(baseline: PlainRun, seen: readonly AuditFinding[]): Promise<Tried> {
    const { runner, browsers: settings } = this.#means;
    const { trials, browsers, skipped } = pageTrials(runner, this.#run, settings, this.#engineNames);
    this.#skippedRuns.push(...skipped);
    this.#engines = browsers;
    this.#runs += trials.length;
    const found = await findingsOf(baseline, trials[0], await attemptAll(baseline.trace, trials));
    return { findings: [...seen, ...found], suspects: [] };
  }

  get #engineNames(): string[] {
    return this.#means.engines.map(({ name }) => name);
  }

  /** A waiver that covers the finding is noted as needed. */
  #excuses(finding: AuditFinding): boolean {
    // With no input, a game may well stand still.
    if (this.#run.isSave && finding.kind === "constant-external") return true;
    const waiver = this.#request.waivers.find((candidate) => covers(candidate, finding));
    if (!waiver) return false;
    this.#means.waivers.needed.add(waiver);
    this.#applied.add(waiver);
    return true;
  }

  readonly #experiment: RunExperiment = async (experiment, watch) => {
    const { game, inputs } = this.#run;
    const minified = experiment.after?.includes("minified") ? await minifiedModules(game.module) : undefined;
    const runner = this.#means.runner.with({ roomyHeap: true });
    return runner.call(experimentTask, game, { inputs, experiment, watch, minified });
  };

  /** Those that the game allows and no waiver covers. The first is a plain run. */
  async #chooseTrials(baseline: PlainRun, seen: readonly AuditFinding[]): Promise<Trial[]> {
    const { unsavable } = baseline;
    if (unsavable) this.#skip(NEED_A_SAVE, unsavable);
    const trials: Trial[] = [];
    for (const trial of experimentTrials(this.#experiment, baseline, seen)) {
      const { name } = trial;
      if (unsavable && name && NEED_A_SAVE.includes(name)) continue;
      const waiver = this.#request.waivers.find(({ run }) => run === name);
      if (!name || !waiver) trials.push(trial);
      else {
        if (!this.#applied.has(waiver)) this.#skip([name], `waived: ${waiver.reason}`);
        this.#applied.add(waiver);
        await this.#tryWaived(trial, waiver, baseline.trace);
      }
    }
    return trials;
  }

  /** Tells only whether the waiver is needed, so the run stops being tried once it has failed. */
  async #tryWaived(trial: Trial, waiver: AuditWaiver, baseline: Trace): Promise<void> {
    const { waivers } = this.#means;
    if (waivers.needed.has(waiver)) return;
    const attempts = await attemptAll(baseline, [trial]).catch(() => undefined);
    if (!attempts || attempts.some(hasFailed)) waivers.needed.add(waiver);
  }

  async #makeTrials(
    baseline: PlainRun,
    trials: readonly Trial[],
    seen: readonly AuditFinding[],
  ): Promise<{ found: AuditFinding[]; isLeftBehind: boolean }> {
    const { combined, parts } = combine(this.#experiment, trials);
    const others = trials.filter((trial) => !parts.includes(trial));
    const [together, ...apart] = await attemptAll(baseline.trace, [combined, ...others]);
    const separated = hasFailed(together) || apart.some(hasFailed) ? await attemptAll(baseline.trace, parts) : [];
    const attempts = [...separated, ...apart];
    this.#runs += 1 + attempts.length;
    const hasChance = seen.some((found) => found.kind === "hidden-input" && ["random", "clock"].includes(found.input));
    const found = await findingsOf(baseline, trials[0], attempts.some(hasFailed) ? attempts : [together], hasChance);
    return {
      found: await Promise.all(found.map((finding) => this.#withEvidence(finding))),
      isLeftBehind: attempts.some((attempt) => attempt.trial.cause === "left-behind" && hasFailed(attempt)),
    };
  }

  /** Some causes are narrowed down by a run of their own. */
  async #withEvidence(finding: AuditFinding): Promise<AuditFinding> {
    if (finding.kind !== "mismatch") return finding;
    const { runner } = this.#means;
    const { game, inputs } = this.#run;
    if (finding.cause === "math")
      return { ...finding, calls: (await runner.call(mathAtLoadTask, game, undefined)).value };
    if (finding.cause !== "unsaved-state") return finding;
    const { value: changed } = await runner.call(changedDerivedTask, game, inputs);
    return changed ? { ...finding, cause: "derived", derived: changed.names, externals: undefined } : finding;
  }

  async #tryEngines(baseline: PlainRun, plain: Trial, findings: readonly AuditFinding[]): Promise<AuditFinding[]> {
    // A game whose plain runs disagree would disagree with every engine, for no fault of theirs.
    if (findings.some((found) => found.kind === "mismatch" && found.cause === "outside-input")) return [];
    const { runner, engines } = this.#means;
    const trials = engines.map((engine) =>
      tracedTrial(`in ${engine.name}`, "engine", runner.with({ backEnd: engine }), this.#run),
    );
    this.#engines = this.#engineNames;
    this.#runs += trials.length;
    return findingsOf(baseline, plain, await attemptAll(baseline.trace, trials));
  }

  /** A package that does not bear rewriting must not cost the game its own lines. The mismatch stands without any. */
  async #suspects(findings: readonly AuditFinding[], isLeftBehind: boolean): Promise<HiddenInput[]> {
    const derived = findings.flatMap((finding) => (finding.kind === "mismatch" && finding.derived) || []);
    for (const watchesPackages of [true, false]) {
      const request = { ...this.#request, isLeftBehind, derived, watchesPackages };
      const { value } = await this.#means.runner.call(tableWritesTask, this.#run.game, request);
      if (value) return value;
    }
    return [];
  }

  #skip(runs: readonly RunName[], reason: string): void {
    this.#skippedRuns.push(...runs.map((run) => ({ run, reason })));
  }

  /** `suspects` may explain a mismatch, and so follow it. */
  #result(unsorted: readonly AuditFinding[], suspects: readonly AuditFinding[] = []): AuditResult {
    const findings = [...unsorted.toSorted((a, b) => (a.tick ?? 0) - (b.tick ?? 0)), ...suspects];
    const ok = findings.length === 0;
    return {
      file: this.#run.file,
      ok,
      status: ok ? "passed" : "failed",
      ticks: this.#ticks,
      runs: this.#runs,
      skippedRuns: this.#skippedRuns,
      waivers: [...this.#applied],
      engines: this.#engines ?? [],
      skippedEngines: this.#engines ? [] : this.#engineNames,
      tick: findings[0]?.tick,
      system: findings[0]?.system,
      findings,
    };
  }
}

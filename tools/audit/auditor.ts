/** Audits one subject: a baseline, then every trial against it, then the cause of the earliest mismatch. */
import pLimit, { type LimitFunction } from "p-limit";
import { firstMismatch, type Trace } from "../../src/replay/internal.ts";
import type { Engine } from "../host/engines/engine.ts";
import { inFreshProcess, loaded } from "../host/processes/game-process.ts";
import type { PoolOptions } from "../host/processes/pool.ts";
import type { Answer } from "../host/processes/supervise.ts";
import type { Subject } from "../host/project/subject.ts";
import baselineTask, { type Baseline, type BaselineRequest } from "./baseline-task.ts";
import experimentTask from "./experiment-task.ts";
import type { AuditFinding, AuditResult } from "./finding.ts";
import generateTask, { type GenerateRequest } from "./generate-task.ts";
import { earliestMismatch, locate } from "./locate.ts";
import { engineTrial, experimentTrials, type RunExperiment, type Trial } from "./trials.ts";

export class Auditor {
  readonly #options: PoolOptions;
  readonly #engines: readonly Engine[];
  readonly #limit: LimitFunction;

  constructor(options: PoolOptions, engines: readonly Engine[] = []) {
    // A game's log would be repeated by every run.
    this.#options = { ...options, quiet: true };
    this.#engines = engines;
    this.#limit = pLimit(options.jobs);
  }

  async auditGenerated(name: string, request: GenerateRequest): Promise<AuditResult> {
    const inputs = loaded(await this.#limit(() => inFreshProcess(generateTask, request, this.#options)));
    return this.audit(name, { module: request.module, inputs });
  }

  /** `recorded` is what the subject's file expects, if it came from one. */
  async audit(file: string, subject: Subject, recorded?: Trace): Promise<AuditResult> {
    const asked = this.#engines.map(({ name }) => name);
    let hasRunEngines = false;
    const result = (ticks: number, runs: number, unsorted: readonly AuditFinding[]): AuditResult => {
      const findings = unsorted.toSorted((a, b) => (a.tick ?? 0) - (b.tick ?? 0));
      const ok = findings.length === 0;
      return {
        file,
        ok,
        status: ok ? "passed" : "failed",
        ticks,
        runs,
        engines: hasRunEngines ? asked : [],
        skippedEngines: hasRunEngines ? [] : asked,
        tick: findings[0]?.tick,
        system: findings[0]?.system,
        findings,
      };
    };
    const { value: baseline, stop } = await this.#baseline({ subject });
    if (stop) return result(0, 1, [{ kind: "stopped", when: "in a plain run", ...stop }]);

    const run: RunExperiment = (experiment, watch) =>
      this.#limit(() => inFreshProcess(experimentTask, { subject, experiment, watch }, this.#options));
    const trials = experimentTrials(run, baseline);
    const [plain] = trials;
    // A random input can match by luck in one trial and not in the next, which would point to the wrong cause.
    const isTrapped = baseline.findings.some(
      (found) => found.kind === "hidden-input" && ["random", "clock"].includes(found.input),
    );
    const judged = isTrapped ? trials.map((trial): Trial => ({ ...trial, cause: "outside-input" })) : trials;
    const findings = [...(await this.#blamed(subject, baseline)), ...(await compare(baseline.trace, plain, judged))];
    // A game that disagrees with itself would disagree with every engine, for no fault of theirs.
    hasRunEngines = !findings.some(({ kind }) => kind === "mismatch");
    const engineTrials = hasRunEngines ? this.#engines.map((engine) => engineTrial(engine, subject)) : [];
    const limited = engineTrials.map((trial) => ({
      ...trial,
      run: (watch?: number) => this.#limit(() => trial.run(watch)),
    }));
    findings.push(...(await compare(baseline.trace, plain, limited)));

    const { checks } = baseline.trace;
    const staleAt = recorded && firstMismatch(recorded, baseline.trace);
    if (findings.length === 0 && staleAt !== undefined) findings.push({ kind: "stale", tick: staleAt });
    return result(Math.max(checks.length - 1, 0), 1 + trials.length + engineTrials.length, findings);
  }

  #baseline(request: BaselineRequest): Promise<Answer<Baseline>> {
    return this.#limit(() => inFreshProcess(baselineTask, request, this.#options));
  }

  /** The baseline's findings, with the system that broke the invariant, which takes another run. */
  async #blamed(subject: Subject, { findings }: Baseline): Promise<readonly AuditFinding[]> {
    const blame = findings.find((finding) => finding.kind === "invariant");
    if (!blame || blame.system) return findings;
    const again = (await this.#baseline({ subject, blame })).value?.findings.find(({ kind }) => kind === "invariant");
    return findings.map((finding) => (finding === blame && again?.tick === blame.tick ? again : finding));
  }
}

/** Reports the earliest mismatch of all, since the later ones mostly follow from it, and the first stop. */
async function compare(baseline: Trace, plain: Trial, trials: readonly Trial[]): Promise<AuditFinding[]> {
  const answers = await Promise.all(trials.map((trial) => trial.run()));
  const ticks = answers.map(({ value = [] }) => earliestMismatch(baseline, value)?.tick ?? Number.POSITIVE_INFINITY);
  const tick = Math.min(...ticks);
  const findings: AuditFinding[] = [];
  if (Number.isFinite(tick))
    findings.push(
      await locate(
        plain,
        trials.filter((_, index) => ticks[index] === tick),
        tick,
      ),
    );
  const stopped = answers.findIndex(({ stop }) => stop);
  const stop = answers[stopped]?.stop;
  if (stop) findings.push({ kind: "stopped", when: trials[stopped].when, ...stop });
  return findings;
}

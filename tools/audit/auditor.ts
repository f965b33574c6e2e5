/** Audits replays, saves and generated runs, and holds what those audits share. */
import type { Snapshot } from "../../src/core/index.ts";
import type { Engine } from "../host/engines/engine.ts";
import { loaded, type Runner } from "../host/runner/runner.ts";
import type { Subject } from "../host/runner/task.ts";
import type { AuditResult } from "./finding.ts";
import generateTask, { type GenerateRequest } from "./generate-task.ts";
import { minifiedModules } from "./minified-modules.ts";
import { type AuditedRun, type AuditMeans, RunAudit } from "./run-audit.ts";
import runOnTask from "./run-on-task.ts";
import { Waivers } from "./waivers.ts";

export class Auditor implements AuditMeans {
  readonly runner: Runner;
  readonly engines: readonly Engine[];
  readonly waivers: Waivers;
  readonly #minified = new Map<string, Promise<Record<string, string>>>();

  constructor(runner: Runner, engines: readonly Engine[] = [], waivers = new Waivers()) {
    this.runner = runner;
    this.engines = engines;
    this.waivers = waivers;
  }

  audit(run: AuditedRun): Promise<AuditResult> {
    return new RunAudit(run, this).perform();
  }

  async auditGenerated(game: Subject, request: GenerateRequest): Promise<AuditResult> {
    const inputs = loaded(await this.runner.call(generateTask, game, request));
    const level = inputs.level === null ? "" : `, level ${inputs.level}`;
    return this.audit({ file: `${inputs.game.id}, seed ${request.seed}${level}`, game, inputs });
  }

  /** Audits the run that goes on from a save with no new input. */
  async auditSave(file: string, game: Subject, save: Snapshot): Promise<AuditResult> {
    const inputs = loaded(await this.runner.call(runOnTask, game, save));
    return { kind: "save", ...(await this.audit({ file, game, inputs, isSave: true })) };
  }

  minify({ module }: Subject): Promise<Record<string, string>> {
    const minified = this.#minified.get(module) ?? minifiedModules(module);
    this.#minified.set(module, minified);
    return minified;
  }
}

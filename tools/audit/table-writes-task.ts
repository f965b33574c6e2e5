/**
 * In a fresh process, after a mismatch that points to state outside the world: the lines that change what modules
 * hold, and those that rely on which `json` values are one object.
 */
import { attempt, type Simulation, show, startSimulation } from "../../src/core/internal.ts";
import { Playback } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import type { AuditWaiver } from "../host/project/config.ts";
import { packageOf } from "../host/project/sources.ts";
import { openSubject, type Subject } from "../host/project/subject.ts";
import type { AuditFinding, HiddenInput } from "./finding.ts";
import { identityRule, watchIdentity } from "./identity-watch.ts";
import { playOtherStarts } from "./other-starts.ts";
import { rewriteSources } from "./rewrite-sources.ts";
import { TableWatch } from "./table-watch.ts";
import { TrapLog } from "./trap-log.ts";
import { covers } from "./waivers.ts";
import { ownRules, propertyRule } from "./write-rules.ts";

export interface TableWritesRequest {
  readonly subject: Subject;
  readonly waivers: readonly AuditWaiver[];
  /** Whether the run differs after the game's other levels and configs, whose writes are then wanted too. */
  readonly isLeftBehind: boolean;
}

export function pointsToModuleState(finding: AuditFinding): boolean {
  return (
    finding.kind === "mismatch" &&
    ["shared-state", "unsaved-state", "left-behind"].includes(finding.cause) &&
    !finding.externals
  );
}

/** A load that differs in the very system that compared `json` objects is put down to that. */
export function explainedBy(suspects: readonly HiddenInput[], finding: AuditFinding): AuditFinding {
  if (finding.kind !== "mismatch" || finding.cause !== "unsaved-state") return finding;
  const isIdentity = suspects.some(
    ({ input, system, tick }) => input === "identity" && system === finding.system && tick <= finding.tick,
  );
  return isIdentity ? { ...finding, cause: "identity" } : finding;
}

export default defineTask(import.meta.url, async (request: TableWritesRequest): Promise<HiddenInput[]> => {
  const { subject, waivers, isLeftBehind } = request;
  const logs = [new TrapLog(waivers), new TrapLog(waivers)];
  const [changes, memos] = logs;
  const tables = new TableWatch((name, isMemo) => (isMemo ? memos : changes).note(name, "table"));
  watchIdentity(
    (value) => tables.holds(value),
    () => changes.note("=== on json values", "identity"),
  );
  rewriteSources({
    isWanted: () => true,
    rulesFor: (file, syntax) =>
      packageOf(file.fileName) ? [propertyRule(syntax)] : [...ownRules(file, syntax), identityRule(syntax)],
  });
  // The mismatch stands without its lines.
  const opened = await openSubject(subject).catch(() => undefined);
  if (!opened) return [];
  const { game, inputs } = opened;
  const turnTo = (during?: string): void => {
    for (const log of logs) Object.assign(log, { during }).leave();
  };
  const probes = [HEARTBEAT, ...logs, { enter: () => tables.enter() }];
  const { seed, level, config } = subject.inputs;
  tables.begin();
  // To the end, since a late write shows early in the next sim.
  turnTo();
  attempt(() => new Playback(inputs, { probes }).finish());
  if (isLeftBehind)
    playOtherStarts(game, subject.inputs, inputs, probes, (start) =>
      turnTo(start.level === level ? "another config" : `the level ${show(start.level)}`),
    );
  turnTo("another seed");
  const begin = (): Simulation => startSimulation(game, { seed: (seed + 1) >>> 0, level, config }, probes);
  if (changes.findings.length === 0) attempt(() => new Playback({ ...inputs, begin }).finish());
  turnTo();
  const [changed, filled] = logs.map(({ findings }) =>
    findings.filter((finding) => !waivers.some((waiver) => covers(waiver, finding))),
  );
  // A cache that looks harmless is a suspect only when there is no other.
  return changed.length > 0 ? changed : filled;
});

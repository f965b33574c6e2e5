/**
 * In a fresh process, after a mismatch that points to state outside the world: the lines that change what modules
 * hold, and those that rely on which `json` values are one object.
 */
import { TracedPlayback } from "../../src/replay/internal.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import type { AuditWaiver } from "../host/project/config.ts";
import { openSubject, type Subject } from "../host/project/subject.ts";
import type { AuditFinding, HiddenInput } from "./finding.ts";
import { watchIdentity, withWatchedIdentity } from "./identity-watch.ts";
import { rewriteOwnSources } from "./own-sources.ts";
import { handOver, TableWatch } from "./table-watch.ts";
import { TrapLog } from "./trap-log.ts";
import { covers } from "./waivers.ts";

export interface TableWritesRequest {
  readonly subject: Subject;
  readonly waivers: readonly AuditWaiver[];
}

export function pointsToModuleState(finding: AuditFinding): boolean {
  return (
    finding.kind === "mismatch" &&
    ["shared-state", "unsaved-state", "left-behind"].includes(finding.cause) &&
    !finding.externals
  );
}

export default defineTask(import.meta.url, async ({ subject, waivers }: TableWritesRequest): Promise<HiddenInput[]> => {
  const log = new TrapLog(waivers);
  const tables = new TableWatch((name) => log.note(name, "table"));
  watchIdentity(
    (value) => tables.holds(value),
    () => log.note("=== on json values", "identity"),
  );
  rewriteOwnSources(subject.module, {
    isWanted: () => true,
    apply: (file, syntax) => withWatchedIdentity(file, syntax) + handOver(file, syntax),
  });
  const { inputs } = await openSubject(subject);
  log.leave();
  tables.begin();
  // To the end, since a late write shows early in the next sim.
  const run = new TracedPlayback(inputs, { probes: [HEARTBEAT, log, { enter: () => tables.enter() }] }).playTo();
  log.leave();
  run.dispose();
  return log.findings.filter((finding) => !waivers.some((waiver) => covers(waiver, finding)));
});

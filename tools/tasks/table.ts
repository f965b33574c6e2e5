/** Every task, by its path in tools. They are named here so that a bundler finds them, and each loads when it is asked for. */
import type { Task } from "../host/runner/task.ts";

const TOOLS = new URL("../", import.meta.url).href;

export const TASKS: Record<string, () => Promise<{ default: Task<never, unknown> }>> = {
  "audit/experiments.ts": () => import("../audit/experiments.ts"),
  "audit/generate-task.ts": () => import("../audit/generate-task.ts"),
  "audit/math-at-load-task.ts": () => import("../audit/math-at-load-task.ts"),
  "audit/plain-run-task.ts": () => import("../audit/plain-run-task.ts"),
  "audit/run-on-task.ts": () => import("../audit/run-on-task.ts"),
  "audit/table-writes-task.ts": () => import("../audit/table-writes-task.ts"),
  "audit/trace-task.ts": () => import("../audit/trace-task.ts"),
  "dev/last-picture-task.ts": () => import("../dev/last-picture-task.ts"),
  "fuzz/find-failures.ts": () => import("../fuzz/find-failures.ts"),
  "fuzz/search-task.ts": () => import("../fuzz/search-task.ts"),
  "fuzz/stop-task.ts": () => import("../fuzz/stop-task.ts"),
  "host/coverage/coverage-task.ts": () => import("../host/coverage/coverage-task.ts"),
  "host/lines/fault-lines.ts": () => import("../host/lines/fault-lines.ts"),
  "host/project/config-task.ts": () => import("../host/project/config-task.ts"),
  "host/project/fit-task.ts": () => import("../host/project/fit-task.ts"),
  "host/project/summary-task.ts": () => import("../host/project/summary-task.ts"),
  "host/revisions/account-task.ts": () => import("../host/revisions/account-task.ts"),
  "host/revisions/side-task.ts": () => import("../host/revisions/side-task.ts"),
  "host/revisions/terms-task.ts": () => import("../host/revisions/terms-task.ts"),
  "host/shrink/shrink-task.ts": () => import("../host/shrink/shrink-task.ts"),
  "host/verify/changed-derived.ts": () => import("../host/verify/changed-derived.ts"),
  "host/verify/fixture-task.ts": () => import("../host/verify/fixture-task.ts"),
  "host/verify/last-write.ts": () => import("../host/verify/last-write.ts"),
  "host/verify/save-task.ts": () => import("../host/verify/save-task.ts"),
  "host/verify/verify-task.ts": () => import("../host/verify/verify-task.ts"),
  "inspect/debug-task.ts": () => import("../inspect/debug-task.ts"),
  "inspect/history.ts": () => import("../inspect/history.ts"),
  "inspect/profile-task.ts": () => import("../inspect/profile-task.ts"),
  "inspect/state-task.ts": () => import("../inspect/state-task.ts"),
  "mcp/targets/remote-task.ts": () => import("../mcp/targets/remote-task.ts"),
  "mcp/tools/check-task.ts": () => import("../mcp/tools/check-task.ts"),
  "record/record-task.ts": () => import("../record/record-task.ts"),
  "sweep/make-plan.ts": () => import("../sweep/make-plan.ts"),
  "sweep/sweep-task.ts": () => import("../sweep/sweep-task.ts"),
  "testing/export-task.ts": () => import("../testing/export-task.ts"),
  "update/breach-task.ts": () => import("../update/breach-task.ts"),
  "update/crash-task.ts": () => import("../update/crash-task.ts"),
  "update/keep-task.ts": () => import("../update/keep-task.ts"),
  "update/pin-task.ts": () => import("../update/pin-task.ts"),
  "update/provoke-task.ts": () => import("../update/provoke-task.ts"),
  "update/range-task.ts": () => import("../update/range-task.ts"),
  "update/rerun-task.ts": () => import("../update/rerun-task.ts"),
  "view/play-page-task.ts": () => import("../view/play-page-task.ts"),
};

export async function taskAt(url: string): Promise<Task<unknown, unknown>> {
  return (await TASKS[url.slice(TOOLS.length)]()).default;
}

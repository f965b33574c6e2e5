/** Accepts how a save loads, by writing its pin once two fresh processes agree on it. The save is never rewritten. */
import { PIN_SUFFIX } from "../host/files/names.ts";
import { replaceFile } from "../host/files/write.ts";
import type { Subject } from "../host/runner/task.ts";
import type { Refusal } from "../host/terminal/refusal.ts";
import { reportLines } from "../host/terminal/report-lines.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { plain } from "../host/terminal/words.ts";
import { loadLines, saveLines } from "../host/verify/report.ts";
import { resultOrStopped } from "../host/verify/verifier.ts";
import type { Stopped } from "../host/verify/verify-file.ts";
import type { SaveRequest, SaveResult } from "../host/verify/verify-save.ts";
import pinTask from "./pin-task.ts";
import type { UpdateOptions } from "./result.ts";

/** To lose a value is no refactor. */
export async function updateSave(
  game: Subject,
  request: SaveRequest,
  { runner, refactor, dryRun }: UpdateOptions,
): Promise<SaveResult | Refusal | Stopped> {
  const { file } = request;
  const first = resultOrStopped(file, await runner.call(pinTask, game, request));
  if ("status" in first) return first;
  const { result, text } = first;
  if (result.status === "refused" || text === undefined || (refactor && !result.ok)) return result;
  const second = resultOrStopped(file, await runner.quietly.call(pinTask, game, request));
  if ("status" in second) return second;
  if (second.text !== text)
    throw new UsageError("two loads of the save gave different states, so a migration has a hidden input");
  if (!dryRun) replaceFile(file + PIN_SUFFIX, text);
  return { ...result, ok: true, status: "pinned" };
}

export function saveUpdateLines(result: SaveResult, flags: readonly string[]): string[] {
  const { file, status } = result;
  if (status !== "pinned") return [...saveLines(result, flags), "  a save is only checked, and never rewritten"];
  const next = `the save is as it was; commit what it now loads as: ${plain(file + PIN_SUFFIX)}`;
  return reportLines("PINNED", file, [...loadLines(result), next]);
}

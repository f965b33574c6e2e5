/** Prints what `update` did to a file, or why it left it alone. */
import colors from "picocolors";
import type { UpdateResult } from "../replays/update-file.ts";
import { endingWords, failureLines, refusalLines } from "./verify-report.ts";
import { command, indent, number, plain } from "./words.ts";

export const UNREPEATABLE =
  "the same inputs gave two different runs, so the game has a hidden input; find it with: ticktape audit --seeds 3";

export function updateLines(result: UpdateResult, flags: readonly string[]): string[] {
  if (result.status === "refused") return refusalLines(result);
  const { file, before } = result;
  const kept = (...reasons: string[]): string[] => [`${colors.red("NOT UPDATED")} ${plain(file)}`, ...indent(reasons)];
  switch (result.status) {
    case "unchanged":
      return [`${colors.dim("UNCHANGED")} ${plain(file)}`];
    case "updated":
      return [
        `${colors.green("UPDATED")} ${plain(file)}`,
        `  changed from tick ${number(before.tick ?? 0)}; ${endingWords(before)}`,
      ];
    case "ends-differently":
      return kept(
        endingWords(before),
        `record it again, or accept the new ending: ${command("update", file, "--force", ...flags)}`,
      );
    case "crashed":
      return kept(...failureLines(before));
    case "unrepeatable":
      return kept(UNREPEATABLE);
  }
}

/** Prints what became of a new recording. */
import colors from "picocolors";
import type { Replay } from "../../src/replay/replay.ts";
import type { Written } from "../replays/write-replay.ts";
import { UNREPEATABLE } from "./update-report.ts";
import { crashLines, failureLines, refusalLines } from "./verify-report.ts";
import { counted, duration, indent, outcomeWords, plain } from "./words.ts";

export function recordLines({ length, tickRate, expected }: Replay, { written, replayed }: Written): string[] {
  if (replayed.status === "refused") return refusalLines(replayed);
  const file = plain(replayed.file);
  if (!written) return [`${colors.red("NOT WRITTEN")} ${file}`, ...indent([UNREPEATABLE, ...failureLines(replayed)])];
  const head = `${colors.green("WROTE")} ${file}  ${counted(length, "tick")} (${duration(length, tickRate)})`;
  if (replayed.crash) return [`${head}, up to a crash`, ...indent(crashLines(replayed.crash))];
  return [`${head}, ${outcomeWords(expected.outcome)}`];
}

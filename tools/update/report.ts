/** Prints what `update` did to a file, or why it left it alone. */
import colors from "picocolors";
import { faultLines, UNREPEATABLE } from "../host/terminal/faults.ts";
import { markdownTable, reportTable } from "../host/terminal/markdown.ts";
import { nameList } from "../host/terminal/verdict-lines.ts";
import { command, counted, indent, number, plain, shellLine } from "../host/terminal/words.ts";
import { causeLines, crashWords, endingWords, failureLines, judgedLines, verifyLines } from "../host/verify/report.ts";
import { isSaveResult } from "../host/verify/verify-save.ts";
import { movedCells, movedWords, splitMoved } from "./moved.ts";
import type { InputsDiffer, RunUpdate, UpdateResult } from "./update-file.ts";
import { saveUpdateLines } from "./update-save.ts";

const MOVED_LINES = 20;
const SAME_TOTALS = "another history, with the same totals";

export function updateLines(result: UpdateResult, flags: readonly string[]): string[] {
  if (isSaveResult(result)) return saveUpdateLines(result, flags);
  if (result.status === "inputs-differ") return inputsDifferLines(result);
  if (result.status === "refused" || result.status === "stopped") return verifyLines(result);
  const { file, before, side } = result;
  const against = side ? [`it has a merge conflict, and against the side "${side}":`] : [];
  const kept = (...reasons: string[]): string[] => [
    `${colors.red("NOT UPDATED")} ${plain(file)}`,
    ...indent([...against, ...reasons]),
  ];
  switch (result.status) {
    case "unchanged":
      return [`${colors.dim("UNCHANGED")} ${plain(file)}`];
    case "upgraded":
      return [
        `${colors.green("UPGRADED")} ${plain(file)}`,
        result.before.migratedFrom === undefined
          ? "  it passed, and now has today's fingerprints and a summary"
          : `  it passed, and its inputs are migrated from version ${result.before.migratedFrom} of the game`,
      ];
    case "updated": {
      const ending = before.recorded.crash ? crashWords(before) : endingWords(before);
      const how = before.playsTheSame
        ? [...judgedLines(before), ending]
        : [`changed from tick ${number(before.tick ?? 0)}; ${ending}`, ...movedLines(result)];
      return [`${colors.green("UPDATED")} ${plain(file)}`, ...indent(how)];
    }
    case "repaired":
      return [`${colors.green("REPAIRED")} ${plain(file)}`, ...indent([...repairLines(result), ...movedLines(result)])];
    case "resolved":
      return [
        `${colors.green("RESOLVED")} ${plain(file)}`,
        ...indent([
          `both sides of the merge conflict have the same inputs; against the side "${side}":`,
          ...indent([...(result.repair ? repairLines(result) : [endingWords(before)]), ...movedLines(result)]),
          `mark it as resolved: ${shellLine("git", "add", "--", file)}`,
        ]),
      ];
    case "not-a-refactor":
      return kept(
        ...(before.cause ? causeLines(before.cause) : []),
        ...judgedLines(before),
        endingWords(before),
        `if the change is meant: ${command("update", file, ...flags)}`,
      );
    case "crash-unproven":
      return kept(
        crashWords(before),
        `if you know that it is mended, keep the run as a plain fixture: ${command("update", file, "--force", ...flags)}`,
      );
    case "entities-unknown":
      return kept(
        "its inputs give entities by number, and the file does not say which entity each number meant",
        "run ticktape update on code that it passes on, which adds that, and then again on this",
        `or, if no entity's number has moved: ${command("update", file, "--force", ...flags)}`,
      );
    case "no-bot":
      return kept(
        endingWords(before),
        "the game has no bot to finish the run: give defineGame one, or record it again",
      );
    case "no-win":
      return kept(
        endingWords(before),
        "no bot found a win, even from the start; try a higher --budget, --depth or --max-decisions",
      );
    case "ends-differently":
      return kept(
        endingWords(before),
        ...(before.mayRepair ? [`let a bot finish it: ${command("update", file, "--repair", ...flags)}`] : []),
        `record it again, or accept the new ending: ${command("update", file, "--force", ...flags)}`,
      );
    case "ends-early":
      return kept(
        endingWords(before),
        "that is under half its length, so most of what the fixture covered would go unchecked",
        `record it again, or accept the short run: ${command("update", file, "--force", ...flags)}`,
      );
    case "broken":
      return kept(...(result.faults ?? []).flatMap(faultLines));
    case "crashed":
      return kept(...failureLines(before));
    case "unrepeatable":
      return kept(UNREPEATABLE, `find it: ${command("audit", file, ...flags)}`);
  }
}

/** A table of the files, and one of what moved in those that play differently. */
export function updateMarkdown(results: readonly UpdateResult[], flags: readonly string[]): string[] {
  const reports = results.map((result) => ({
    file: result.file,
    lines: updateLines("moved" in result ? { ...result, moved: [] } : result, flags),
  }));
  const rows = results.flatMap((result) => {
    if (!("moved" in result) || result.before.playsTheSame) return [];
    const { shown, sameTotals } = splitMoved(result.moved);
    return [
      ...shown.map((item) => [result.file, `${item.kind} ${item.name}`, ...movedCells(item)]),
      ...(sameTotals.length > 0 ? [[result.file, sameTotals.join(", "), "", SAME_TOTALS]] : []),
    ];
  });
  return [...reportTable(reports), ...markdownTable(["File", "What moved", "Was", "Now"], rows)];
}

function inputsDifferLines({ file, differences }: InputsDiffer): string[] {
  return [
    `${colors.red("NOT UPDATED")} ${plain(file)}`,
    ...indent([
      "it has a merge conflict, and the two sides have different inputs:",
      ...indent(differences),
      `take one side, with --ours or --theirs: ${shellLine("git", "checkout", "--theirs", "--", file)}`,
      "then git add it, and update it",
    ]),
  ];
}

function movedLines({ moved }: RunUpdate): string[] {
  const { shown, sameTotals } = splitMoved(moved);
  const lines = shown.slice(0, MOVED_LINES).map((item) => `${plain(item.name)}: ${movedWords(item)}`);
  if (shown.length > MOVED_LINES) lines.push(`and ${number(shown.length - MOVED_LINES)} more; --json lists them all`);
  if (sameTotals.length > 0) lines.push(`${SAME_TOTALS}: ${nameList(sameTotals)}`);
  return lines;
}

function repairLines({ before: { recorded }, repair }: RunUpdate): string[] {
  if (!repair) return [];
  const { keptTicks, ticks, policy, droppedPoses } = repair;
  const kept = `kept ${number(keptTicks)} of ${counted(recorded.lastTick - recorded.firstTick, "tick")}`;
  return [
    `${kept}; ${policy} played ${number(ticks - keptTicks)} more, to a win`,
    `it ended at tick ${number(recorded.endTick)}, and now ends at tick ${number(recorded.firstTick + ticks)}`,
    ...(droppedPoses > 0 ? [`dropped ${counted(droppedPoses, "pose")} that came later`] : []),
  ];
}

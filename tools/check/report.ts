/** Prints findings for a person: the place, the code, the reason and the replacement. */

import { readFileSync } from "node:fs";
import { codeFrameColumns } from "@babel/code-frame";
import colors from "picocolors";
import { cached } from "../../src/values/internal.ts";
import { waivedWords } from "../host/project/config.ts";
import { counted, indent, number, plain, table } from "../host/terminal/words.ts";
import type { CheckReport } from "./check-project.ts";
import { UNREADABLE_RULE } from "./check-text.ts";
import type { Finding } from "./finding.ts";
import { SUPPRESSIONS_FILE, type SuppressedReport } from "./suppressions.ts";

/** A longer line is generated code, and its frame would flood the screen. */
const MAX_FRAMED_LINE = 300;
const MAX_COUNTED_ROWS = 20;
const LINE_END = /\r\n|[\n\r\u2028\u2029]/;

/** Prints the findings that are `shown`, and counts them all. */
export function checkLines(
  { files, findings, waivers, suppressed }: SuppressedReport,
  shown: readonly Finding[] = findings,
): string[] {
  const lines: string[] = [];
  const sources = new Map<string, string[]>();
  for (const finding of shown) {
    const { file, line, column, rule, message, instead, chain } = finding;
    const frame = rule === UNREADABLE_RULE ? [] : frameOf(finding, sources);
    const details = [plain(message), ...frame, `instead: ${plain(instead)}`];
    if (chain) details.push(`reached by: ${plain(chain.join(" > "))}`);
    lines.push(`${plain(file)}:${line}:${column}  ${colors.red(rule)}`, ...indent(details), "");
  }
  const tally = `${counted(findings.length, "finding")} in ${counted(files, "file")}, ${counted(waivers.length, "waiver")}`;
  const hint = findings.length > 0 ? ["where one cannot change a run: // ticktape-allow <rule>: <reason>"] : [];
  const putOff = suppressed > 0 ? `, ${number(suppressed)} suppressed by ${SUPPRESSIONS_FILE}` : "";
  return [...lines, ...countLines(findings, "rule"), ...countLines(findings, "file"), tally + putOff, ...hint];
}

/** The largest count comes first. */
function countLines(findings: readonly Finding[], key: "rule" | "file"): string[] {
  if (findings.length === 0) return [];
  const counts = new Map<string, number>();
  for (const finding of findings) counts.set(finding[key], (counts.get(finding[key]) ?? 0) + 1);
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const width = number(sorted[0][1]).length;
  const rows = sorted
    .slice(0, MAX_COUNTED_ROWS)
    .map(([name, count]) => `${number(count).padStart(width)}  ${plain(name)}`);
  if (sorted.length > rows.length) rows.push(`and ${counted(sorted.length - rows.length, `more ${key}`)}`);
  return [`by ${key}`, ...indent(rows), ""];
}

export function waiverLines({ waivers, auditWaivers }: CheckReport): string[] {
  const rows = [
    ...waivers.map(({ file, line, rules, reason }) => [`${file}:${line}`, rules.join(", "), reason]),
    ...auditWaivers.map((waiver) => [`audit of ${waiver.game}`, waivedWords(waiver), waiver.reason]),
  ];
  return table(rows.map((row) => row.map(plain)));
}

function frameOf({ file, line, column, endLine, endColumn }: Finding, sources: Map<string, string[]>): string[] {
  const lines = cached(sources, file, () => new TextDecoder().decode(readFileSync(file)).split(LINE_END));
  const text = lines[line - 1] ?? "";
  if (text.length > MAX_FRAMED_LINE) return [];
  // Only this line is passed, made safe to print, after enough empty ones to give it its number.
  const padded = "\n".repeat(line - 1) + text.split("\t").map(plain).join("\t");
  const location = { start: { line, column }, end: { line, column: endLine === line ? endColumn : text.length + 1 } };
  return codeFrameColumns(padded, location, { linesAbove: 0, linesBelow: 0 }).split("\n");
}

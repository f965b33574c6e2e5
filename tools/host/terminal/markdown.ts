/** Reports for a pull request. Text from a file or a game stays text: it makes no markup and notifies nobody. */
import { plain } from "./words.ts";

/** A text, or the lines of a terminal report, which lose their colors and their indent. */
export type Cell = string | readonly string[];

const MARKUP = /[\\`*_~[\]<>|&$#]|:(?=\/\/)|(?<=www)\./gi;
/** GitHub finds mentions, issue numbers and emoji after it has undone the escapes, everywhere but in code. */
const LIVE_WORD = /@|#\d|gh-\d|:\/\/|:[\w+-]+:/i;

export function markdownText(text: string): string {
  return plain(text).replace(/\S+/g, (word) => {
    const escaped = word.replace(MARKUP, "\\$&");
    return LIVE_WORD.test(word) ? `<code>${escaped}</code>` : escaped;
  });
}

/** Escapes every cell. It ends in a blank line, so that what follows is not one more row. No rows make no table. */
export function markdownTable(headings: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  if (rows.length === 0) return [];
  const lines = [headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.map(cellText).join(" | ")} |`);
  return [...lines, ""];
}

/** A row for each file, from its terminal report: a heading such as `PASS file  note`, and then indented details. */
export function reportTable(
  reports: readonly { readonly file: string; readonly lines: readonly string[] }[],
): string[] {
  const rows = reports.map(({ file, lines: [heading, ...details] }) => {
    const [, result, rest] = /^([A-Z ]*[A-Z]) (.*)$/.exec(Bun.stripANSI(heading).replace(plain(file), "\0")) ?? [];
    const note = (rest ?? heading).replace("\0", "").trim();
    return [file, result ?? "", note === "" ? details : [note, ...details]];
  });
  return markdownTable(["File", "Result", "Details"], rows);
}

function cellText(cell: Cell): string {
  if (typeof cell === "string") return markdownText(cell);
  return cell.map((line) => markdownText(Bun.stripANSI(line).trim())).join("<br>");
}

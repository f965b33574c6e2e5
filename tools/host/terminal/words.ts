/** The phrases that all reports share. Text from a file or a game stays text: it cannot steer a terminal or a shell. */
import { relative, resolve, sep } from "node:path";
import type { Outcome } from "../../../src/core/index.ts";
import { isInside } from "./is-inside.ts";

const MAX_COLUMN_WIDTH = 80;
const MAX_LISTED = 12;

export function plain(text: string): string {
  return text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Relative to the working folder if it lies inside, with forward slashes on every system. */
export function shownPath(path: string): string {
  return (isInside(".", path) ? relative(".", path) || "." : resolve(path)).replaceAll(sep, "/");
}

/** Of a place such as `src/combat.ts:57:40`. */
export function fileAndLine(at: string): { file: string; line: number } {
  const [, file = at, line] = /^(.*):(\d+):\d+$/s.exec(at) ?? [];
  return { file, line: Number(line) };
}

/** A command line that is safe to paste. */
export function shellLine(...words: readonly string[]): string {
  return plain(words.map((word) => shellWord(word)).join(" "));
}

export function command(...words: readonly string[]): string {
  return shellLine("ticktape", ...words);
}

/** The letters and digits of `parts`, joined by dashes: a piece of a file name, whatever a game calls things. */
export function slug(parts: readonly (string | null | undefined)[], maxLength: number): string {
  const words = parts.join(" ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join("-")].slice(0, maxLength).join("");
}

export function number(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** The first few, and how many more there are. */
export function listed(names: readonly string[]): string {
  const more = names.length > MAX_LISTED ? ` and ${number(names.length - MAX_LISTED)} more` : "";
  return plain(names.slice(0, MAX_LISTED).join(", ") + more);
}

export function duration(ticks: number, tickRate: number): string {
  const seconds = ticks / tickRate;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

/** `at tick 412, in the system "move"`. */
export function atWords({ tick, system }: { readonly tick?: number; readonly system?: string }): string {
  if (tick === undefined) return "outside any tick";
  return `at tick ${number(tick)}${system === undefined ? "" : `, in the system ${plain(JSON.stringify(system))}`}`;
}

/** `a win`, `a loss (starved, act 2)`, `no outcome`. */
export function outcomeWords(outcome: Outcome | null): string {
  if (!outcome) return "no outcome";
  const { result, cause, phase } = outcome;
  const details = [cause, phase].filter((detail) => detail !== undefined).join(", ");
  const head = ["win", "loss", "draw"].includes(result) ? `a ${result}` : JSON.stringify(result);
  return plain(details ? `${head} (${details})` : head);
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Pads every cell but the last of each row to its column's width. A very long cell juts out, and widens no other row. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, { length }] of row.entries())
      widths[column] = Math.max(widths[column] ?? 0, length > MAX_COLUMN_WIDTH ? 0 : length);
  return rows.map((row) =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column]) : cell)).join("   "),
  );
}

/**
 * Quotes one word of a command in a way that sh, PowerShell and cmd all read alike, since a report is often read on
 * another machine. Only a word that has no such spelling is quoted for this system: for sh, or for PowerShell.
 */
export function shellWord(word: string, platform: NodeJS.Platform = process.platform): string {
  // PowerShell splits `-a.b` in two, and zsh expands `=a`.
  if (/^[\w./:=+-]+$/.test(word) && !/^=|^-[a-z].*[.:]/i.test(word)) return word;
  const expandsOnWindows = /["$`\u201c-\u201e]|%.*%|\\$/.test(word);
  if (platform === "win32") return expandsOnWindows ? `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'` : `"${word}"`;
  return expandsOnWindows || /!|\\\\/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** The report on one file: a heading such as `PASS file  note`, and then indented details. */
import colors from "picocolors";
import type { Refusal } from "./refusal.ts";
import { indent, plain } from "./words.ts";

const { red, green, yellow, dim } = colors;
const GOOD = { PASS: green, WROTE: green, UPDATED: green, UPGRADED: green, RESOLVED: green, PINNED: green };
const PAINT = { ...GOOD, FAIL: red, ERROR: red, "NOT UPDATED": red, "NOT WRITTEN": red, NOTE: yellow, UNCHANGED: dim };

export function reportLines(
  verdict: keyof typeof PAINT,
  file: string,
  details: readonly string[],
  note = "",
): string[] {
  return [`${PAINT[verdict](verdict)} ${plain(file)}${note && `  ${note}`}`, ...indent(details)];
}

export function refusalLines({ file, error, stack }: Refusal): string[] {
  return reportLines("ERROR", file, (stack?.split("\n") ?? [error]).map(plain));
}

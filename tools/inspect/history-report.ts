/** Prints the writes that `--history` found. */
import { differenceWords, shortenPair } from "../../src/replay/internal.ts";
import { crashLines } from "../host/terminal/faults.ts";
import { counted, indent, number, plain, table } from "../host/terminal/words.ts";
import { briefWords } from "./collections.ts";
import type { HistoryAnswer } from "./history-task.ts";

const VALUE_WIDTH = 36;

export function historyLines({ history, historyOf, crash }: Partial<HistoryAnswer>): string[] {
  if (!history || !historyOf) return [];
  const { from, to, start, total, leftOut } = historyOf;
  const rows = table(history.map(rowOf)).map((line) => line.trimEnd());
  const middle = history.length / 2;
  if (leftOut > 0) {
    const ticks = `--from ${history[middle - 1].tick} --to ${history[middle].tick}`;
    rows.splice(middle, 0, `... ${number(leftOut)} more are left out here: look closer with ${ticks}, or --entity`);
  }
  const unchanged = start.map(({ value, ...place }) => {
    const { subject, actual } = differenceWords({ ...place, actual: value }, "terminal", briefWords);
    return plain(`${subject} stays ${actual}`);
  });
  return [
    `${counted(total, "write")} from tick ${number(from)} to ${number(to)}`,
    ...indent(total > 0 ? rows : unchanged),
    ...(crash ? ["", ...crashLines(crash)] : []),
  ];
}

function rowOf({ tick, system, was, now, at = "", ...place }: HistoryAnswer["history"][number]): string[] {
  const { subject, expected, actual } = differenceWords(
    { ...place, expected: was, actual: now },
    "terminal",
    briefWords,
  );
  const change = place.kind === "rng" ? `draw ${actual}` : shortenPair(expected, actual, VALUE_WIDTH).join(" -> ");
  return [`tick ${number(tick)}`, system, subject, change, at].map(plain);
}

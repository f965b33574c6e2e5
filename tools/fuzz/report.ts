/** Prints what `fuzz` found: each failure, and how much of each level it played. */

import { failureResultLines } from "../host/shrink/report.ts";
import { counted, plain, table } from "../host/terminal/words.ts";
import type { FuzzResult } from "./fuzz-games.ts";

export function fuzzLines({ seed, coverage, results }: FuzzResult, flags: readonly string[]): string[] {
  const rows = coverage.map(({ game, level, runs, ticks }) => [
    plain(level === null ? game : `${game}, ${level}`),
    counted(runs, "run"),
    counted(ticks, "tick"),
  ]);
  const runs = coverage.reduce((sum, covered) => sum + covered.runs, 0);
  const found = results.length > 0 ? counted(results.length, "distinct failure") : "no failure";
  return [
    ...results.flatMap((result) => failureResultLines(result, flags)),
    ...table(rows),
    `${found} in ${counted(runs, "run")} from --seed ${seed}`,
  ];
}

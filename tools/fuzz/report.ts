/** Prints what `fuzz` found: each failure, what it reached, and what it never did. */
import { missedLines, shareWords } from "../host/coverage/report.ts";
import { whyNotOnPage } from "../host/project/not-on-pages.ts";
import { failureResultLines } from "../host/shrink/report.ts";
import { counted, indent, listed, number, outcomeWords, plain, table } from "../host/terminal/words.ts";
import type { FuzzResult } from "./fuzz-games.ts";
import type { Reach } from "./reach.ts";
import type { Unused } from "./search-task.ts";

export function fuzzLines(result: FuzzResult, flags: readonly string[]): string[] {
  return [
    ...result.results.flatMap((failure) => failureResultLines(failure, flags)),
    ...result.games.flatMap((reach) => [plain(reach.game), ...indent(reachLines(result, reach))]),
    ...(result.pages ?? []).flatMap((id) => [
      plain(id),
      ...indent(table([randomRow(result, id), ["searches", `none: ${whyNotOnPage("the search")}`]])),
    ]),
    ...table(unusedRows("not used", result.unread)),
    verdictWords(result),
  ];
}

function randomRow({ coverage }: FuzzResult, id: string): string[] {
  const own = coverage.filter(({ game }) => game === id);
  const [runs, ticks] = (["runs", "ticks"] as const).map((key) => own.reduce((sum, row) => sum + row[key], 0));
  return ["random runs", `${number(runs)}, of ${counted(ticks, "tick")} in all`];
}

export function reachLines(result: FuzzResult, reach: Reach): string[] {
  const { levels, events, code } = reach;
  const own = result.coverage.filter(({ game }) => game === reach.game);
  const starts = `${own.length > 1 ? `the start of ${number(own.length)} levels` : "the start"} and ${counted(reach.fixtures, "fixture")}`;
  const rows = [
    randomRow(result, reach.game),
    ["searches", `${number(reach.searches)}, of ${counted(reach.ticks, "tick")} in all, from ${starts}`],
    ...unusedRows("not used", reach.unfit),
    ["levels entered by play", listed(levels.entered)],
    ["never entered by play", listed(levels.neverEntered)],
    ["events", listed(events.reached) || "none"],
    ["only in a fixture's record", listed(events.never)],
    ["outcomes", listed(reach.outcomes.map(outcomeWords)) || "none"],
    ...unusedRows("branches not counted", reach.uncounted),
    ["code", code ? shareWords(code) : ""],
  ];
  return [...table(rows.filter(([, words]) => words)), ...(code ? missedLines(code) : [])];
}

function unusedRows(label: string, files: readonly Unused[]): string[][] {
  return files.map(({ file, reason }) => [label, plain(`${file}: ${reason}`)]);
}

/** It says "no failure" alone only if nothing is known to be unseen. */
export function verdictWords({ seed, results, games, pages = [], unread }: FuzzResult): string {
  const gaps = games.flatMap((reach) => {
    const words = gapsOf(reach).join(", ");
    return words && games.length > 1 ? `in ${plain(reach.game)}, ${words}` : words || [];
  });
  if (pages.length > 0) gaps.push(`${listed(pages)} had random runs alone`);
  if (unread.length > 0) gaps.push(`${counted(unread.length, "file")} among the fixtures not used`);
  const found = results.length > 0 ? counted(results.length, "distinct failure") : "no failure";
  if (gaps.length === 0) return `${found} from --seed ${seed}`;
  return `${found} in what --seed ${seed} reached, and the rest is untested: ${gaps.join("; ")}`;
}

function gapsOf({ idle, searches, outcomes, levels, events, code, uncounted, unfit }: Reach): string[] {
  const { reached = 0, total = 0 } = code?.branches ?? {};
  const uncalled = code ? code.functions.total - code.functions.reached : 0;
  return [
    idle === searches && "the search did not get past its starts",
    !outcomes.some(({ result }) => result === "win") && "no win",
    levels.neverEntered.length > 0 && `${counted(levels.neverEntered.length, "level")} never entered by play`,
    events.never.length > 0 && `${counted(events.never.length, "recorded event")} never seen`,
    reached < total && `${number(total - reached)} of ${counted(total, "branch", "branches")} never taken`,
    uncalled > 0 && `${counted(uncalled, "function")} never called`,
    (!code || uncounted.length > 0) && "branches not counted",
    unfit.length > 0 && `${counted(unfit.length, "fixture")} not used`,
  ].filter((gap) => gap !== false);
}

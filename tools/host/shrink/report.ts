/** Prints a failure, the actions that lead to it, and the command that shows it. */
import { revisionLines } from "../revisions/package-report.ts";
import { actionWords } from "../terminal/differences.ts";
import { faultLines } from "../terminal/faults.ts";
import { uncontrolledWords } from "../terminal/page-lines.ts";
import { reportLines } from "../terminal/report-lines.ts";
import { command, counted, indent, number, table } from "../terminal/words.ts";
import type { FailureResult, Size } from "./result.ts";

const ACTION_LINES = 12;

export function failureResultLines(result: FailureResult, flags: readonly string[]): string[] {
  const { game, level, seed, actions = [], uncontrolled = [] } = result;
  const shown = actions.slice(0, ACTION_LINES).map((action) => [`tick ${number(action.tick)}`, actionWords(action)]);
  const more = actions.length > ACTION_LINES ? [`and ${number(actions.length - ACTION_LINES)} more`] : [];
  const run = [game, ...(level === null ? [] : [level]), ...(seed === undefined ? [] : [`seed ${seed}`])];
  return reportLines("FAIL", run.join(", "), [
    ...revisionLines(result),
    ...faultLines(result),
    ...uncontrolled.map(uncontrolledWords),
    shrinkingWords(result),
    ...indent([...table(shown), ...more]),
    ...table(nextSteps(result, flags)),
  ]);
}

function shrinkingWords({ shrinking, before, after, file }: FailureResult): string {
  if (shrinking === "unrepeatable")
    return "it does not repeat in a fresh process, so the game has hidden state or input";
  if (!before || !after) return file ? "a run that loses its process is not shrunk" : "no replay was written";
  if (!file) return "the game does not reach tick 0, so there is no replay to write";
  const sizes = `from ${sizeWords(before)} to ${sizeWords(after)}`;
  return shrinking === "complete" ? `shrunk ${sizes}` : `shrunk ${sizes}, and stopped early`;
}

function sizeWords({ actions, ticks }: Size): string {
  return `${counted(actions, "action")} in ${counted(ticks, "tick")}`;
}

function nextSteps(result: FailureResult, flags: readonly string[]): string[][] {
  const { file, shrinking } = result;
  if (!file) return shrinking === "unrepeatable" ? [["find it:", command("audit", "--seeds", "5", ...flags)]] : [];
  return [
    ["reproduce it:", command("verify", file, ...flags)],
    ...(shrinking === "cut-short" ? [["shrink it further:", command("shrink", file, ...flags)]] : []),
  ];
}

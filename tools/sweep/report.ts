/** A sweep as text: the rates, the losses, the ladder, and last what needs attention. */
import type { Row, SweepReport } from "../../src/bots/internal.ts";
import { indent, number, plain, table } from "../host/terminal/words.ts";
import {
  alertsOf,
  BUDGET_NOTE,
  CAVEAT,
  countsWords,
  GAP_NOTE,
  gapWords,
  hasSpentBudget,
  intervalWords,
  levelName,
  patternCommand,
  percent,
  planWords,
  verdictWords,
} from "./words.ts";

const NAMES = ["level", "policy", "cohort"];

export function sweepLines(report: SweepReport): string[] {
  const sections = [
    [`${plain(report.plan.game.id)}: ${planWords(report.plan)}`],
    [...rateLines(report.results), ...(hasSpentBudget(report) ? [BUDGET_NOTE] : [])],
    lossLines(report.results.filter(({ losses }) => losses > 0)),
    report.plan.policies.length > 1 ? ladderLines(report) : [],
    alertsOf(report).flatMap(({ label, title, details, command }) => [
      `${label} ${title}`,
      ...indent(command ? [...details, `see one:  ${command}`] : details),
    ]),
    ["To save any play-out, put its policy, seed, level and cohort in:", ...indent([patternCommand(report)])],
    [verdictWords(report), CAVEAT],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);
}

function namesOf({ level, policy, cohort }: Row): string[] {
  return [levelName(level), policy, plain(cohort)];
}

function rateLines(rows: readonly Row[]): string[] {
  const heads = ["games", "wins", "losses", "capped", "crashes", "win rate", "95% interval", "mean turns"];
  const figuresOf = (row: Row): string[] =>
    [
      ...[row.games, row.wins, row.losses, row.capped, row.crashes].map(number),
      ...[percent(row.winRate), intervalWords(row), row.meanTurns.toFixed(1)],
    ].map((figure, column) => figure.padStart(heads[column].length));
  return table([[...NAMES, ...heads], ...rows.map((row) => [...namesOf(row), ...figuresOf(row)])]);
}

function lossLines(rows: readonly Row[]): string[] {
  if (rows.length === 0) return [];
  return table([
    [...NAMES, "losses by cause", "losses by phase"],
    ...rows.map((row) => [...namesOf(row), countsWords(row.lossesByCause), countsWords(row.lossesByPhase)]),
  ]);
}

function ladderLines({ plan, ladder, judgedBy }: SweepReport): string[] {
  const hasGap = ladder[0].gap !== null;
  const rows = ladder.map((rung) => [
    levelName(rung.level),
    ...rung.rates.map(({ winRate, capped }) => percent(winRate).padStart(6) + (capped ? ` (${capped} capped)` : "")),
    ...(hasGap ? [gapWords(rung)] : []),
  ]);
  return [
    `The ladder: the baseline, from easiest to hardest for ${judgedBy}`,
    ...table([["level", ...plan.policies, ...(hasGap ? ["gap"] : [])], ...rows]),
    ...(hasGap ? [GAP_NOTE] : []),
  ];
}

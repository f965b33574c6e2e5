/** A sweep as text: the rates, the losses, the ladder, and last what needs attention. */
import type { Row, SweepPlan, SweepReport } from "../../src/bots/internal.ts";
import { indent, number, plain, table } from "../host/terminal/words.ts";
import {
  alertsOf,
  budgetNotes,
  CAVEAT,
  cohortWords,
  countsWords,
  GAP_NOTE,
  gapWords,
  intervalWords,
  ladderWords,
  levelName,
  patternCommand,
  percent,
  planWords,
  rungName,
  verdictWords,
} from "./words.ts";

const NAMES = ["level", "policy", "cohort"];

export function sweepLines(report: SweepReport): string[] {
  const sections = [
    [`${plain(report.plan.game.id)}: ${planWords(report.plan)}`],
    [...rateLines(report), ...budgetNotes(report)],
    lossLines(report),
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

function namesOf(plan: SweepPlan, { level, policy, cohort }: Row): string[] {
  return [levelName(level), plain(policy), cohortWords(plan, cohort)];
}

function rateLines({ plan, results }: SweepReport): string[] {
  const heads = ["games", "wins", "losses", "capped", "crashes", "win rate", "95% interval", "mean turns"];
  const figuresOf = (row: Row): string[] =>
    [
      ...[row.games, row.wins, row.losses, row.capped, row.crashes].map(number),
      ...[percent(row.winRate), intervalWords(row), row.meanTurns.toFixed(1)],
    ].map((figure, column) => figure.padStart(heads[column].length));
  return table([[...NAMES, ...heads], ...results.map((row) => [...namesOf(plan, row), ...figuresOf(row)])]);
}

function lossLines({ plan, results }: SweepReport): string[] {
  const rows = results.filter(({ losses }) => losses > 0);
  if (rows.length === 0) return [];
  return table([
    [...NAMES, "losses by cause", "losses by phase"],
    ...rows.map((row) => [...namesOf(plan, row), countsWords(row.lossesByCause), countsWords(row.lossesByPhase)]),
  ]);
}

function ladderLines(report: SweepReport): string[] {
  const { plan, ladder } = report;
  const hasGap = ladder[0].gap !== null;
  const rows = ladder.map((rung) => [
    rungName(report, rung),
    ...rung.rates.map(({ winRate, capped }) => percent(winRate).padStart(6) + (capped ? ` (${capped} capped)` : "")),
    ...(hasGap ? [gapWords(rung)] : []),
  ]);
  return [
    `The ladder: the ${ladderWords(report)}`,
    ...table([["level", ...plan.policies, ...(hasGap ? ["gap"] : [])], ...rows]),
    ...(hasGap ? [GAP_NOTE] : []),
  ];
}

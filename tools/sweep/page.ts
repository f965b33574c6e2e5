/** A sweep as one page. */
import type { Row, SweepPlan, SweepReport } from "../../src/bots/internal.ts";
import { reportHtml, section, text } from "../host/pages/report-page.ts";
import { number } from "../host/terminal/words.ts";
import { ladderChart, lossesChart, ratesChart } from "./charts.ts";
import { SWEEP_STYLE } from "./page-style.ts";
import {
  type Alert,
  alertsOf,
  budgetNotes,
  CAVEAT,
  cohortWords,
  countsWords,
  GAP_NOTE,
  ladderWords,
  levelName,
  patternCommand,
  planWords,
  verdictWords,
} from "./words.ts";

const RATES_NOTE =
  "The bar is the 95% interval. A solid mark is the cohort that is judged, a hollow one any other. The red band is flagged.";
const HEADS = ["Level", "Policy", "Cohort", "Games", "Wins", "Losses", "Capped", "Crashes", "Mean turns"];

export function sweepHtml(report: SweepReport): string {
  const { plan, ladder } = report;
  const findings = alertsOf(report);
  const ladderNote = `The ${ladderWords(report)}.${ladder[0].gap === null ? "" : ` ${GAP_NOTE}`}`;
  const body = `<p class="note">${text(planWords(plan))}</p>
${section(findings.length > 0 ? "Findings" : "No findings", CAVEAT, `<p>${text(verdictWords(report))}</p>${findings.map(finding).join("\n")}`)}
${section("Win rates", [RATES_NOTE, ...budgetNotes(report)].join(" "), ratesChart(report))}
${section("The ladder", ladderNote, ladderChart(report))}
${section("Losses", "A full bar is every game lost. Each loss has one cause and one phase.", lossesChart(report))}
${section("Save a play-out", "Put its policy, seed, level and cohort in this command.", `<code>${text(patternCommand(report))}</code>`)}
<section><details><summary><h2>Every count</h2></summary><div class="scroll"><table>
<tr>${[...HEADS, "Losses by cause", "Losses by phase"].map((head) => `<th>${head}</th>`).join("")}</tr>
${report.results.map((row) => tableRow(plan, row)).join("\n")}
</table></div></details></section>`;
  return reportHtml({ command: "sweep", subject: plan.game.id, style: SWEEP_STYLE }, body);
}

function finding({ label, title, details, command }: Alert): string {
  const body = details.map((detail) => `<p>${text(detail)}</p>`).join("");
  return `<div class="finding"><h3><span class="badge">${label}</span> ${text(title)}</h3>${body}${command ? `<code>${text(command)}</code>` : ""}</div>`;
}

function tableRow(plan: SweepPlan, row: Row): string {
  const cells = [
    ...[levelName(row.level), row.policy, cohortWords(plan, row.cohort)],
    ...[row.games, row.wins, row.losses, row.capped, row.crashes].map(number),
    ...[row.meanTurns.toFixed(1), countsWords(row.lossesByCause), countsWords(row.lossesByPhase)],
  ];
  return `<tr>${cells.map((cell) => `<td>${text(cell)}</td>`).join("")}</tr>`;
}

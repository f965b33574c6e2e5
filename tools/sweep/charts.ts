/** The charts of a sweep's page. They are plain markup that reflows, with every figure also written out. */
import type { Count, Row, Rung, SweepPlan, SweepReport } from "../../src/bots/internal.ts";
import { text } from "../host/pages/report-page.ts";
import { isBuiltIn } from "../host/policies/named-policy.ts";
import { number } from "../host/terminal/words.ts";
import { cohortWords, gapWords, intervalWords, isSearch, levelName, percent, rungName } from "./words.ts";

/** How many colours the style has for causes, and again for phases. Further names share a grey. */
const COLOURS = 7;
const AXIS = `<div class="axis">${[0, 25, 50, 75, 100].map((at) => `<span style="left:${at}%">${at}%</span>`).join("")}</div>`;

export function ratesChart(report: SweepReport): string {
  const threshold = `<i class="threshold" style="${span(0, report.plan.flagAt)}"></i>`;
  const line = (row: Row): string => {
    const marks = `<i class="interval" style="${span(row.interval.low, row.interval.high)}"></i>${dot(row)}`;
    const kind = `${styleOf(row.policy)}${row.cohort === report.plan.cohorts[0] ? "" : " cohort"}`;
    return `<div class="line">${label(report.plan, row)}<div class="track ${kind}">${threshold}${marks}</div>
<div class="figure"><b>${percent(row.winRate)}</b> ${intervalWords(row)}${unfinished(row)}</div></div>`;
  };
  return chart(`<div class="line"><span></span>${AXIS}</div>`, byLevel(report, report.results, line));
}

export function lossesChart(report: SweepReport): string {
  const rows = report.results.filter(({ losses }) => losses > 0);
  if (rows.length === 0) return "<p>No play-out was lost.</p>";
  const [causes, phases] = (["lossesByCause", "lossesByPhase"] as const).map((key) =>
    [...new Set(rows.flatMap((row) => row[key].map(({ name }) => name)))].sort(),
  );
  const line = (row: Row): string =>
    `<div class="line pair">${label(report.plan, row)}${stack(row.lossesByCause, causes, row.games, "cause")}${stack(row.lossesByPhase, phases, row.games, "phase")}</div>`;
  const head = `<div class="line pair"><span></span>${legend("Cause", causes, "cause")}${legend("Phase", phases, "phase")}</div>`;
  return chart(head, byLevel(report, rows, line));
}

export function ladderChart(report: SweepReport): string {
  const { plan, ladder } = report;
  const keys = plan.policies
    .map((policy) => `<span><i class="dot ${styleOf(policy)}"></i>${text(policy)}</span>`)
    .join("");
  const rungs = ladder.map((rung) => group(text(rungName(report, rung)), rungLine(rung)));
  return `<div class="legend">${keys}</div>${chart(`<div class="line rung">${AXIS}</div>`, rungs)}`;
}

function rungLine(rung: Rung): string {
  const ends = rung.rates.filter(({ policy }) => policy !== "random").map(({ winRate }) => winRate);
  const gap = rung.gap === null ? "" : `<i class="gap" style="${span(Math.min(...ends), Math.max(...ends))}"></i>`;
  const figures = rung.rates.map(
    ({ policy, winRate, capped }) =>
      `<b class="${styleOf(policy)}" title="${text(policy)}">${percent(winRate)}</b>${capped > 0 ? ` <em>${number(capped)} capped</em>` : ""}`,
  );
  return `<div class="line rung"><div class="track">${gap}${rung.rates.map(dot).reverse().join("")}</div>
<div class="figure">${figures.join(" · ")}${gap && ` · gap ${gapWords(rung)}`}</div></div>`;
}

function chart(head: string, groups: readonly string[]): string {
  return `<div class="chart"><div class="group head"><span></span><div>${head}</div></div>\n${groups.join("\n")}</div>`;
}

function group(heading: string, lines: string): string {
  return `<div class="group"><h3>${heading}</h3><div>${lines}</div></div>`;
}

function byLevel({ flags }: SweepReport, rows: readonly Row[], line: (row: Row) => string): string[] {
  return [...new Set(rows.map(({ level }) => level))].map((level) => {
    const badge = flags.some((flag) => flag.level === level) ? ' <span class="badge">FLAG</span>' : "";
    const own = rows.filter((row) => row.level === level);
    return group(text(levelName(level)) + badge, own.map(line).join("\n"));
  });
}

function styleOf(policy: string): string {
  return isBuiltIn(policy) ? policy : "module";
}

function label(plan: SweepPlan, { policy, cohort }: Row): string {
  return `<div class="label">${text(policy)} <span>${text(cohortWords(plan, cohort))}</span></div>`;
}

function unfinished({ policy, capped, crashes }: Row): string {
  const spent = capped > 0 ? ` <em>${number(capped)} ${isSearch(policy) ? "budget spent" : "capped"}</em>` : "";
  return spent + (crashes > 0 ? ` <em>${number(crashes)} crashed</em>` : "");
}

function dot({ policy, winRate }: Pick<Row, "policy" | "winRate">): string {
  return `<i class="dot ${styleOf(policy)}" style="left:${percent(winRate)}" title="${text(policy)} ${percent(winRate)}"></i>`;
}

function span(from: number, to: number): string {
  return `left:${percent(from)};width:${percent(to - from)}`;
}

function stack(counts: readonly Count[], names: readonly string[], games: number, kind: string): string {
  const parts = [...counts]
    .sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name))
    .map(({ name, count }) => {
      const figure = count / games >= 0.08 ? number(count) : "";
      return `<i class="${colour(kind, names.indexOf(name))}" style="width:${percent(count / games)}" title="${text(name)}: ${count}">${figure}</i>`;
    });
  return `<div class="stack">${parts.join("")}</div>`;
}

function legend(title: string, names: readonly string[], kind: string): string {
  const keys = names.map((name, index) => `<span><i class="${colour(kind, index)}"></i>${text(name)}</span>`);
  return `<div class="legend"><b>${title}</b>${keys.join("")}</div>`;
}

function colour(kind: string, index: number): string {
  return index < COLOURS ? `${kind} c${index}` : `${kind} rest`;
}

/**
 * The findings that a project has put off, counted by file and rule, so that moving a line changes nothing.
 * A count is lowered only on the evidence of a check of that file, and what was not checked is never suppressed.
 */

import { existsSync, lstatSync, realpathSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import * as z from "zod/mini";
import { conform, parseJson } from "../../src/replay/internal.ts";
import { cached, compareText, grouped } from "../../src/values/internal.ts";
import { aboutFile, readText } from "../host/files/read.ts";
import { replaceFile } from "../host/files/write.ts";
import { withoutPages } from "../host/project/not-on-pages.ts";
import type { Project } from "../host/project/project.ts";
import { isPage } from "../host/runner/task.ts";
import { isInside } from "../host/terminal/is-inside.ts";
import { counted, shownPath } from "../host/terminal/words.ts";
import { type CheckReport, checkProject } from "./check-project.ts";
import { PARSE_RULE, UNREADABLE_RULE } from "./check-text.ts";
import { findSources, realPathOf } from "./find-sources.ts";
import { type Finding, START_OF_FILE } from "./finding.ts";
import { WAIVER_RULE } from "./waivers.ts";
import { createZones } from "./zones.ts";

export const SUPPRESSIONS_FILE = "ticktape-suppressions.json";

const schema = z.record(z.string(), z.record(z.string(), z.strictObject({ count: z.int().check(z.positive()) })));

/** By slot: an absolute path and a rule, with a NUL between them. */
type Counts = Map<string, number>;

export interface SuppressedReport extends CheckReport {
  /** How many findings the suppressions file kept out of `findings`. */
  readonly suppressed: number;
}

export interface SuppressionOptions {
  /** One game's module stands in for the config's list, which can hide findings in any file. */
  readonly game?: string;
  readonly suppressAll?: boolean;
  readonly pruneSuppressions?: boolean;
}

export function isUnchecked({ rule }: Finding): boolean {
  return rule === PARSE_RULE || rule === UNREADABLE_RULE;
}

export function checkWithSuppressions(
  given: Project,
  paths: readonly string[],
  { game, suppressAll, pruneSuppressions }: SuppressionOptions = {},
): SuppressedReport {
  const isToldWhat = paths.length > 0 || given.config.check?.simulation !== undefined;
  const games = isToldWhat ? given.games.filter(({ module }) => !isPage(module)) : withoutPages("check", given.games);
  const project = { ...given, games };
  const root = realpathSync(project.root);
  const file = join(root, SUPPRESSIONS_FILE);
  const allowed = readCounts(file, root);
  const before = textOf(allowed, root);
  const report = checkProject(project, paths);
  const found = countsOf(report.findings, root);
  // A file that does not parse also hides the files that it imports.
  const isWhole = game === undefined && !report.findings.some(isUnchecked);
  const fixed = isWhole ? fixedIn(project, paths, allowed, found) : [];
  const prunes = suppressAll || pruneSuppressions;
  if (prunes) for (const { path, rule, left } of fixed) allowed.set(slot(path, rule), left);
  if (suppressAll) for (const [key, count] of found) allowed.set(key, Math.max(count, allowed.get(key) ?? 0));
  const after = textOf(allowed, root);
  if (after !== before) replaceFile(file, after);

  const standing = report.findings.flatMap((finding): Finding[] => {
    if (isUnchecked(finding)) return [finding];
    const [count, limit] = [found, allowed].map((counts) => counts.get(slotOf(finding, root)) ?? 0);
    if (count <= limit) return [];
    // A count cannot tell which of them is new, so all are shown.
    const note = limit > 0 ? ` (this file has ${count} of this rule, and its suppressions allow ${limit})` : "";
    return [{ ...finding, message: finding.message + note }];
  });
  const unused = prunes ? [] : fixed.map((entry) => unusedFinding(file, entry));
  return { ...report, findings: [...standing, ...unused], suppressed: report.findings.length - standing.length };
}

interface Fixed {
  readonly path: string;
  readonly rule: string;
  readonly count: number;
  readonly left: number;
}

/** The counts that are too high, among the files that this check speaks for. */
function fixedIn(project: Project, paths: readonly string[], allowed: Counts, found: Counts): Fixed[] {
  const fewerIn = (counts: Counts): Fixed[] =>
    entriesOf(allowed)
      .map(({ path, rule, count }) => ({ path, rule, count, left: counts.get(slot(path, rule)) ?? 0 }))
      .filter(({ count, left }) => left < count);
  const fewer = fewerIn(found);
  if (fewer.length === 0) return [];
  const root = realpathSync(project.root);
  const games = project.games.map(({ module }) => realPathOf(module));
  const zones = createZones(root, project.config.check, games);
  const listed = new Set(findSources(paths, project));
  if (paths.length > 0) {
    const isGone = (path: string): boolean =>
      !existsSync(path) && paths.some((folder) => isInside(realPathOf(resolve(folder)), path));
    // What a quarantined file may write to depends on the simulation code that is checked with it.
    return fewer.filter(({ path }) => (listed.has(path) && !zones.isQuarantined(path)) || isGone(path));
  }
  // A file outside the zones may be mended, or only not reached this time. Checking it by name tells which.
  const outside = new Set(
    fewer
      .map(({ path }) => path)
      .filter((path) => path !== root && !listed.has(path) && !zones.isIgnored(path) && existsSync(path)),
  );
  if (outside.size === 0) return fewer;
  const { findings } = checkProject(project, [...outside]);
  const byName = findings.some(isUnchecked) ? [] : fewerIn(countsOf(findings, root));
  return [...fewer.filter(({ path }) => !outside.has(path)), ...byName.filter(({ path }) => outside.has(path))];
}

/** Left alone, the spare count would let a new finding in. */
function unusedFinding(file: string, { path, rule, count, left }: Fixed): Finding {
  return {
    file: shownPath(file),
    ...START_OF_FILE,
    rule: WAIVER_RULE,
    message: `This suppresses ${counted(count, "finding")} of \`${rule}\` in ${shownPath(path)}, which has ${left}`,
    instead: "run `ticktape check --prune-suppressions`",
  };
}

function readCounts(file: string, root: string): Counts {
  const counts: Counts = new Map();
  if (!lstatSync(file, { throwIfNoEntry: false })) return counts;
  const data = aboutFile(file, () => conform(schema, parseJson(readText(file))));
  for (const [name, rules] of Object.entries(data))
    for (const [rule, { count }] of Object.entries(rules)) counts.set(slot(resolve(root, name), rule), count);
  return counts;
}

/** Sorted, with forward slashes, so that every machine writes the same bytes. */
function textOf(counts: Counts, root: string): string {
  const files = new Map<string, Map<string, object>>();
  for (const { path, rule, count } of entriesOf(counts))
    cached(files, relative(root, path).replaceAll(sep, "/") || ".", () => new Map()).set(rule, { count });
  const sorted = (_: string, value: unknown): unknown =>
    value instanceof Map ? Object.fromEntries([...value].sort(([a], [b]) => compareText(a, b))) : value;
  return `${JSON.stringify(files, sorted, 2)}\n`;
}

function slot(path: string, rule: string): string {
  return `${path}\0${rule}`;
}

/** A package is reported once, at whichever import is met first, so it is counted by name for the whole project. */
function slotOf({ file, rule, package: name }: Finding, root: string): string {
  return name ? slot(root, `${rule} ${name}`) : slot(resolve(file), rule);
}

function countsOf(findings: readonly Finding[], root: string): Counts {
  const slots = findings.flatMap((finding) => (isUnchecked(finding) ? [] : slotOf(finding, root)));
  return new Map([...grouped(slots, (key) => key)].map(([key, { length }]) => [key, length]));
}

function entriesOf(counts: Counts): Omit<Fixed, "left">[] {
  return [...counts].flatMap(([key, count]) => {
    const [path, rule] = key.split("\0");
    return count > 0 ? { path, rule, count } : [];
  });
}

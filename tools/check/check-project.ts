/** Checks the listed files, and then whatever simulation code imports, wherever it lives. */

import { realpathSync } from "node:fs";
import { attempt, cached, messageOf } from "../../src/values/internal.ts";
import type { AuditWaiver } from "../host/project/config.ts";
import { PORTABLE, portableFiles } from "../host/project/portable-files.ts";
import type { Project } from "../host/project/project.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { Outline } from "./analysis/outline.ts";
import { sharedNames } from "./analysis/shared-names.ts";
import { usedFiles } from "./analysis/used-files.ts";
import { type CheckedText, checkText, type InProject, UNREADABLE_RULE } from "./check-text.ts";
import { findSources, realPathOf } from "./find-sources.ts";
import { type Finding, type LocalFinding, START_OF_FILE } from "./finding.ts";
import { MAX_SOURCE_BYTES, readSource } from "./open-source.ts";
import type { Waiver } from "./waivers.ts";
import { createZones, type Zones } from "./zones.ts";

/** For a file whose imports are not followed. It is always reported on. */
const OPAQUE: Outline = { links: [], exports: [], hasEffects: true };

export interface CheckReport {
  /** How many were checked. */
  readonly files: number;
  readonly findings: readonly Finding[];
  readonly waivers: readonly (Waiver & { readonly file: string })[];
  /** The config's, so that one list has all that a review should see. */
  readonly auditWaivers: readonly AuditWaiver[];
}

export function checkProject(project: Project, paths: readonly string[] = []): CheckReport {
  const games = project.games.map(({ module }) => realPathOf(module));
  const zones = createZones(realpathSync(project.root), project.config.check, games);
  const listed = findSources(paths, project).filter((path) => !zones.isIgnored(path));
  if (listed.length === 0) {
    throw new UsageError(
      `no source file to check in ${(paths.length > 0 ? paths : [project.root]).map(shownPath).join(", ")}`,
    );
  }
  const read = new Map<string, CheckedText>();
  const plainly = (path: string): CheckedText => cached(read, path, () => checkFile(path, zones));
  const followed = (path: string): CheckedText | undefined => (zones.isIgnored(path) ? undefined : plainly(path));
  const entries = games.length > 0 ? games : listed.filter((path) => standsForPortableGame(path, followed));
  const portable = portableFiles(entries, (path) => followed(path)?.loads ?? []);
  const used = usedFiles(listed, (path) => {
    if (zones.isIgnored(path)) return undefined;
    return (!zones.isQuarantined(path) && plainly(path).outline) || OPAQUE;
  });
  const isSimulation = (path: string): boolean => used.has(path) && !zones.isQuarantined(path);
  const scripts = [...used.keys()].flatMap((path) => {
    const { script } = plainly(path);
    return script ? { ...script, path, isQuarantined: zones.isQuarantined(path) } : [];
  });
  const shared = sharedNames(scripts);
  const packages = new Set<string>();
  const findings: Finding[] = [];
  const waivers: CheckReport["waivers"][number][] = [];
  for (const [path, chain] of used) {
    const file = shownPath(path);
    const checked =
      portable.has(path) || zones.isQuarantined(path) || (shared.size > 0 && plainly(path).script)
        ? checkFile(path, zones, { portable: portable.get(path), isSimulation, shared })
        : plainly(path);
    const via = chain.length > 1 ? { chain: chain.map(shownPath) } : {};
    for (const finding of checked.findings) {
      if (finding.package && packages.has(finding.package)) continue;
      if (finding.package) packages.add(finding.package);
      findings.push({ file, ...finding, ...via });
    }
    for (const waiver of checked.waivers) waivers.push({ file, ...waiver });
  }
  const unread = findings.filter(({ rule }) => rule === UNREADABLE_RULE);
  return {
    files: used.size - unread.length,
    findings,
    waivers,
    auditWaivers: project.config.audit?.waivers ?? [],
  };
}

/**
 * Where no game is named, a file that imports `ticktape/portable` stands for one. So does a file with a default export,
 * as a game has, that gets it through files with none. What merely imports a game does not.
 */
function standsForPortableGame(path: string, read: (path: string) => CheckedText | undefined): boolean {
  const hasDefault = (file: string): boolean => read(file)?.outline?.exports.includes("default") === true;
  const files = new Set([path]);
  for (const file of files) {
    for (const { specifier, source } of read(file)?.loads ?? []) {
      if (specifier === PORTABLE) return true;
      if (source && hasDefault(path) && !hasDefault(source)) files.add(source);
    }
  }
  return false;
}

function checkFile(path: string, zones: Zones, inProject?: InProject): CheckedText {
  const text = attempt(() => readSource(path));
  if (!text.ok) return { findings: [unreadableFinding(text.error)], waivers: [], loads: [] };
  if (text.value !== undefined) return checkText(path, text.value, zones, inProject);
  throw new UsageError(
    `${shownPath(path)} is over the limit of ${MAX_SOURCE_BYTES >> 20} MB; list it under check.ignore`,
  );
}

function unreadableFinding(error: unknown): LocalFinding {
  return {
    ...START_OF_FILE,
    rule: UNREADABLE_RULE,
    message: `This cannot be read, so it was not checked: ${messageOf(error)}`,
    instead: "mend its permissions or its link, or list it under check.ignore",
  };
}

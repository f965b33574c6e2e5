/** How a revision's packages differ from today's, as plain data and in words. Every user of a revision reports it. */
import { indent, plain } from "../terminal/words.ts";

/** The packages after these are only named. */
const LISTED_VERSIONS = 12;
const NOT_INSTALLED = "the revision ran with today's packages, as its own could not be installed";

export interface PackageChange {
  readonly name: string;
  /** The versions in each lockfile. They are equal if only the contents differ. */
  readonly was: readonly string[];
  readonly now: readonly string[];
}

export interface PackageReport {
  readonly changed: readonly PackageChange[];
  /** Why the revision's packages could not be installed. It then ran with today's. */
  readonly notInstalled?: string;
}

/** In a result of other code than the working tree's. */
export interface OnRevision {
  /** The commit whose code ran. */
  readonly revision?: string;
  /** Set if its packages are not today's. */
  readonly packages?: PackageReport;
}

export function revisionLines({ revision, packages }: OnRevision): string[] {
  return revision ? [`on the code of revision ${revision}`, ...packageLines(packages)] : [];
}

export function packageLines(report: PackageReport | undefined): string[] {
  if (!report) return [];
  const { changed, notInstalled } = report;
  const listed = indent(changeLines(changed));
  if (notInstalled === undefined) return ["the revision ran with its own packages:", ...listed];
  return [
    `${NOT_INSTALLED}:`,
    ...indent(notInstalled.split("\n").map(plain)),
    ...(changed.length > 0 ? ["these packages differ, and may be the cause:", ...listed] : []),
  ];
}

/** A revision may have failed only for want of its own packages. If it lacked them, this adds that, on the same line. */
export function withMissingPackages(failure: string, report: PackageReport | undefined): string {
  if (report?.notInstalled === undefined) return failure;
  const differ = report.changed.length > 0 ? `; these differ: ${changeLines(report.changed).join("; ")}` : "";
  return `${failure}; ${NOT_INSTALLED} (${plain(report.notInstalled.replaceAll("\n", "; "))})${differ}`;
}

function changeLines(changed: readonly PackageChange[]): string[] {
  const lines = changed.slice(0, LISTED_VERSIONS).map(({ name, was, now }) => {
    const [before, after] = [was, now].map((versions) => versions.join(" and ") || "absent");
    return `${name} was ${before}, now ${after === before ? "has other contents" : after}`;
  });
  const more = changed.slice(LISTED_VERSIONS).map(({ name }) => name);
  return [...lines, ...(more.length > 0 ? [`also ${more.join(", ")}`] : [])].map(plain);
}

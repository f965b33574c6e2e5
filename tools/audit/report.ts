/** Prints an audit: for each finding the tick, the system, the evidence and the remedy. */

import { grouped } from "../../src/values/internal.ts";
import { waivedWords } from "../host/project/config.ts";
import { revisionLines } from "../host/revisions/package-report.ts";
import { differenceLines, eventWords } from "../host/terminal/differences.ts";
import { COPY_IT, changedDerivedWords, crashLines, faultLines } from "../host/terminal/faults.ts";
import { uncontrolledWords } from "../host/terminal/page-lines.ts";
import type { Refusal } from "../host/terminal/refusal.ts";
import { refusalLines, reportLines } from "../host/terminal/report-lines.ts";
import { atWords, command, counted, indent, number, plain, table } from "../host/terminal/words.ts";
import { partingLines } from "../host/terminal/write-lines.ts";
import {
  type AuditFinding,
  type AuditResult,
  CAUSES,
  type HiddenInput,
  type Mismatch,
  REMEDIES,
  type UnneededWaivers,
} from "./finding.ts";

const FRAME_LINES = 6;
/** These are findings whether or not any run differs. */
const NAMED_USES: readonly AuditFinding["kind"][] = ["hidden-input", "uncontrolled", "before-portable"];
const IMPORT_IT_FIRST = `instead: make import "ticktape/portable" the first import of the game's module`;

export function auditLines(result: AuditResult | UnneededWaivers | Refusal, flags: readonly string[]): string[] {
  if (result.status === "refused") return refusalLines(result);
  if (result.kind === "waivers") return unneededLines(result);
  const { file, skippedEngines, findings } = result;
  if (!result.ok)
    return reportLines("FAIL", file, [
      ...revisionLines(result),
      ...findings.flatMap((finding) => findingLines(finding, file, flags)),
      ...agreementLines(result),
      ...skippedLines(result),
      ...(skippedEngines.length > 0 ? [`not run in ${skippedEngines.join(", ")}: mend this first`] : []),
    ]);
  const from = result.kind === "save" ? "a save, run on: " : "";
  return reportLines("PASS", file, [...revisionLines(result), ...skippedLines(result)], from + agreementWords(result));
}

function agreementWords({ ticks, runs, engines }: AuditResult): string {
  return `${counted(ticks, "tick")} agree over ${runs} runs${engines.length > 0 ? `, also in ${engines.join(", ")}` : ""}`;
}

function agreementLines(result: AuditResult): string[] {
  if (!result.findings.every(({ kind }) => NAMED_USES.includes(kind))) return [];
  return [`${agreementWords(result)}, so it fails only for what it uses, which may differ in another run or engine`];
}

function unneededLines({ file, ok, unneeded }: UnneededWaivers): string[] {
  const verdict = ok
    ? "waived nothing in these runs; an audit of every fixture judges it"
    : "waives nothing: delete it";
  const lines = unneeded.map((waiver) => plain(`the waiver of ${waivedWords(waiver)} for ${waiver.game} ${verdict}`));
  return reportLines(ok ? "NOTE" : "FAIL", file, lines);
}

function skippedLines({ skippedRuns, waivers }: AuditResult): string[] {
  const waived = waivers.filter(({ finding }) => finding);
  const notMade = [...grouped(skippedRuns, ({ reason }) => reason)].map(
    ([reason, runs]) => `runs not made (${runs.map(({ run }) => run).join(", ")}): ${plain(reason)}`,
  );
  return [...waived.map((waiver) => plain(`waived (${waivedWords(waiver)}): ${waiver.reason}`)), ...notMade];
}

export function auditSummary(results: readonly (AuditResult | Refusal)[]): string {
  return `${number(results.filter(({ ok }) => ok).length)} of ${counted(results.length, "audit")} passed`;
}

function findingLines(finding: AuditFinding, file: string, flags: readonly string[]): string[] {
  switch (finding.kind) {
    case "mismatch":
      return mismatchLines(finding);
    case "hidden-input":
      return hiddenInputLines(finding);
    case "uncontrolled":
      return [
        uncontrolledWords(finding),
        plain(
          `  if that cannot change a run, add to audit.waivers in the config: { game, finding: "uncontrolled", name: ${JSON.stringify(finding.name)}, reason }`,
        ),
      ];
    case "constant-external":
      return [
        `observe of the external ${plain(finding.name)} gave the same at every tick, so this run checks nothing of it`,
        "  instead: return the state that changes, and step the instance in a system",
      ];
    case "changed-external":
      return [
        `the external ${plain(finding.name)} was changed between ticks, before tick ${number(finding.tick)}: ${plain(finding.detail ?? "")}`,
        "  instead: change it only in a system, setup or a pose; an invariant, a diagnostic or a reading may only read it",
      ];
    case "before-portable":
      return [
        plain(
          `${finding.file} loads ${JSON.stringify(finding.name)} before "ticktape/portable", so it may keep the host's Math and clock`,
        ),
        `  ${IMPORT_IT_FIRST}`,
      ];
    case "failed-save":
      return [
        `the external ${plain(finding.name)} could not be saved ${atWords(finding)}: ${plain(finding.detail ?? "")}`,
      ];
    case "nan":
    case "invariant":
    case "crash":
      return faultLines(finding);
    case "stopped":
      return faultLines(finding).map((line, index) => (index === 0 ? `${finding.when}, ${line}` : line));
    case "stale":
      return [
        `every run agrees, but none agrees with the recording from tick ${number(finding.tick)} on`,
        "  so the code changed, or a setting that the replay does not hold",
        `  see the cause:  ${command("diff", file, ...flags)}`,
      ];
  }
}

function eventLines({ expected, actual }: NonNullable<Mismatch["events"]>): string[] {
  const words = (event: typeof expected): string =>
    event ? `${eventWords(event)}, from ${plain(JSON.stringify(event.system))}` : "no further event";
  return table([
    ["expected", words(expected)],
    ["got", words(actual)],
  ]);
}

function mismatchLines(mismatch: Mismatch): string[] {
  const { when, cause, differences, events, crash, externals, derived = [], waivable = [], calls = [] } = mismatch;
  const pointsTo = cause === "derived" ? changedDerivedWords(derived) : CAUSES[cause];
  const suspects = externals
    ? [
        `this points to save and load of the external ${plain(externals.join(" or "))}: keep all that decides its future, or leave both out`,
        `or else to ${pointsTo}`,
      ]
    : [`this points to ${pointsTo}`];
  const waivers = waivable.map(
    (run) =>
      `if an external's library cannot make the run "${run}", add to audit.waivers in the config: { game, run: "${run}", reason }`,
  );
  const others = when.length > 1 ? ` (and ${counted(when.length - 1, "other way")})` : "";
  return [
    `${events ? "the events differ" : "the result differs"} ${atWords(mismatch)}, ${when[0]}${others}`,
    ...indent([
      ...(crash ? crashLines(crash) : differenceLines(differences)),
      ...partingLines(mismatch, ["the plain run", "the other"]),
      ...(events ? eventLines(events) : []),
      ...suspects,
      ...calls.map((call) => `  while loading: ${plain(call)}`),
      ...waivers,
    ]),
  ];
}

function hiddenInputLines(finding: HiddenInput): string[] {
  const frames = finding.frames.slice(0, FRAME_LINES).map((frame) => `at ${plain(frame)}`);
  const holder = finding.package ? `, which the package ${plain(finding.package)} holds,` : "";
  const verb = finding.input === "table" ? "changed" : "used";
  const during = finding.during ? `, in a run of ${plain(finding.during)}` : "";
  return [
    `${plain(finding.name)}${holder} was ${verb} ${atWords(finding)}${during}`,
    ...indent([...frames, ...remedyLines(finding)]),
  ];
}

function remedyLines({ name, input, isBeforePortable, derived, package: holder }: HiddenInput): string[] {
  if (isBeforePortable)
    return [`this code was loaded before "ticktape/portable", and so has the host's ${plain(name)}`, IMPORT_IT_FIRST];
  if (derived) return [`instead: ${COPY_IT}`];
  if (holder)
    return [
      "instead: every sim shares what a package holds, and no save has it: avoid this call, or reset that state before it",
    ];
  return [`instead: ${REMEDIES[input]}`];
}

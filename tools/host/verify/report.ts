/** Prints a verification: where it went wrong, what differs, and what to run next. */

import type { Divergence, Verdict } from "../../../src/replay/index.ts";
import { packageLines, revisionLines } from "../revisions/package-report.ts";
import { journalLines } from "../revisions/report.ts";
import { differenceLines, placeWords } from "../terminal/differences.ts";
import { crashLines, faultLines } from "../terminal/faults.ts";
import { isInside } from "../terminal/is-inside.ts";
import { caveatLines, outdatedLines, pagePartingLines, uncontrolledWords } from "../terminal/page-lines.ts";
import { refusalLines, reportLines } from "../terminal/report-lines.ts";
import { guessLines, verdictLines } from "../terminal/verdict-lines.ts";
import {
  atWords,
  command,
  counted,
  duration,
  indent,
  listed,
  number,
  outcomeWords,
  plain,
  shownPath,
  table,
} from "../terminal/words.ts";
import { partingLines } from "../terminal/write-lines.ts";
import type { Cause, GitFindings, LastWrite, RunResult, Stopped, VerifyResult } from "./verify-file.ts";
import { isSaveResult, type SaveResult } from "./verify-save.ts";

/** `revision` is the commit whose code ran, if not the working tree's. */
export type Reported = (VerifyResult | SaveResult | Stopped) & GitFindings & { readonly revision?: string };

/**
 * `flags` are repeated in the commands that the report suggests. A replay outside the folder `fixtures` may be the only
 * record of a player's run, so `update`, which would overwrite that, is not among them.
 */
export function verifyLines(result: Reported, flags: readonly string[] = [], fixtures?: string): string[] {
  const copyTo = fixtures === undefined || isInside(fixtures, result.file) ? undefined : plain(shownPath(fixtures));
  const [head, ...rest] = resultLines(result, flags, copyTo);
  return [head, ...indent(revisionLines(result)), ...rest];
}

/** `copyTo` is the fixture folder, if the file is not in it. */
function resultLines(result: Reported, flags: readonly string[], copyTo: string | undefined): string[] {
  if (isSaveResult(result)) return saveLines(result, flags);
  if (result.status === "refused") return refusalLines(result);
  if (result.status === "stopped") return reportLines("FAIL", result.file, faultLines({ kind: "stopped", ...result }));
  const { file, ticks, outcome, recorded } = result;
  if (!result.ok) {
    const told =
      copyTo !== undefined && !recorded.hasFingerprints && result.cannotTell && !result.cause?.refactor
        ? { ...result, cannotTell: "it is not a fixture" }
        : result;
    return reportLines("FAIL", file, [...failureLines(told), ...nextSteps(result, flags, copyTo)]);
  }
  const notes: string[] = [];
  if (result.endTick < recorded.lastTick)
    notes.push(`its inputs go on to tick ${number(recorded.lastTick)}, after the run has ended`);
  if (recorded.crash) notes.push(crashWords(result));
  if (recorded.crash && copyTo === undefined && !result.revision)
    notes.push(`keep it reaching that code: ${command("update", file, ...flags)}`);
  if (result.oldNaN)
    notes.push(...faultLines(result.oldNaN), "  that fails any recording but one that was made before format 3");
  const outdated = result.page ? outdatedLines(result.page) : [];
  notes.push(...caveatLines(result.page), ...outdated);
  if (outdated.length > 0 && copyTo === undefined && !result.revision)
    notes.push(`renew the file: ${command("update", file, ...flags)}`);
  const lack = lackOf(recorded);
  if (lack && copyTo === undefined) notes.push(`${lack}; mend that: ${command("update", file, ...flags)}`);
  else if (lack && !recorded.hasEventChecks) notes.push(lack);
  return reportLines("PASS", file, notes, `${counted(ticks, "tick")} compared, ${outcomeWords(outcome)}`);
}

function lackOf({ hasEventChecks, hasFingerprints, hasStaleFingerprints }: RunResult["recorded"]): string | undefined {
  if (!hasEventChecks) {
    return hasFingerprints
      ? "it is of an older format, so the order of events within a tick is not compared, and a refactor cannot be told"
      : "it has no fingerprints or event checks, so its events are not compared";
  }
  if (hasStaleFingerprints)
    return "its fingerprints are out of date, so a refactor cannot be told from a change in play";
  return hasFingerprints ? undefined : "it has no fingerprints, which tell a refactor from a change in play";
}

export function failureLines(result: RunResult & GitFindings): string[] {
  const { divergence, eventsDifferAt, crash, recorded, startVersion, cause, noCause, page } = result;
  const isJudged = result.status === "diverged";
  const [head, ...atKeyframe] = divergence ? divergenceLines(result, divergence) : [];
  const hasRefactor = result.playsTheSame || Boolean(result.fields?.renamed.length);
  const hasOnlyDigests = page?.hasObserve === false;
  const plainHeads = [
    ...(eventsDifferAt !== undefined || (isJudged && !divergence) ? [otherEventsWords(result)] : []),
    ...(divergence ? [head] : []),
  ];
  const lines = [
    ...(cause?.refactor ? [divergedWords(result, cause.tick)] : plainHeads),
    // After a refactor a keyframe differs in every name and number, which says nothing.
    ...(cause ? causeLines(cause) : hasRefactor || hasOnlyDigests ? [] : atKeyframe),
    ...(noCause === undefined ? [] : [`the exact cause is not known: ${plain(noCause)}`]),
    ...(cause || noCause !== undefined ? packageLines(result.packages) : []),
    ...(isJudged ? judgedLines(result) : []),
    ...(page?.uncontrolled ?? []).map(uncontrolledWords),
    ...(result.unproved ?? []).map(
      (claim) => `it says that it proves ${plain(JSON.stringify(claim))}, and its run does not`,
    ),
    ...(result.lastWrite ? [lastWriteWords(result.lastWrite)] : []),
    ...result.faults.flatMap((fault) => (fault.kind === "crash" ? [] : faultLines(fault))),
  ];
  if (!divergence && !crash) return lines;
  if (startVersion) {
    lines.push(
      `its start state is from version ${startVersion.recorded} of the game, which is now at ${startVersion.current}`,
    );
  }
  if (crash) {
    const isRecorded =
      recorded.crash?.system === crash.system && (recorded.crash.tick === crash.tick || result.playedOn !== undefined);
    const when = recorded.crash?.tick === crash.tick ? "" : `, later than tick ${number(recorded.crash?.tick ?? 0)}`;
    return [...lines, ...(isRecorded ? [`the recorded crash happens again${when}`] : []), ...crashLines(crash)];
  }
  if (recorded.crash) return [...lines, crashWords(result)];
  return page ? lines : [...lines, endingWords(result)];
}

function lastWriteWords(write: LastWrite): string {
  const line = write.at === undefined ? "" : `, at ${plain(write.at)}`;
  return `the last write to ${placeWords(write)} by tick ${number(write.upTo)} is ${atWords(write)}${line}`;
}

function otherEventsWords({ divergence, eventsDifferAt: tick, recorded }: RunResult): string {
  const when = tick === undefined ? "" : ` at tick ${number(tick)} (${duration(tick, recorded.tickRate)})`;
  if (divergence) return `the events first differ${when}, before any state does`;
  return `every state is as recorded, but the events are not${when && `: they first differ${when}`}`;
}

export function judgedLines(result: RunResult): string[] {
  const { page, fields } = result;
  if (page && fields && [...fields.added, ...fields.removed].includes("Page.draws"))
    return [`it was recorded ${page.hasObserve ? "with no" : "with an"} observe, so the two runs cannot be compared`];
  if (page && !page.hasObserve && fields?.changed.length)
    return [`${listed(fields.changed)} changed; give the page an observe to tell a change in looks from one in play`];
  // Events are counted as far as the inputs go, and the report's ending and `update` speak of the whole run.
  const { endTick, recorded } = result;
  return verdictLines(result as Verdict, endTick > recorded.lastTick ? ` by tick ${number(recorded.lastTick)}` : "");
}

export function causeLines(cause: Cause): string[] {
  const against = `against revision ${cause.revision}, which reproduces the file`;
  const labels = ["was", "now"];
  const what = cause.events ? journalLines(cause.events, labels) : differenceLines(cause.differences, labels);
  const head = cause.events ? `${against}:` : `${atWords(cause)}, ${against}:`;
  return [
    head,
    ...indent([
      ...what,
      ...partingLines(cause, ["the revision", "this code"]),
      ...pagePartingLines(cause, labels),
      ...guessLines(cause.refactor?.guessed ?? []),
    ]),
  ];
}

/** For a recorded crash that did not happen. */
export function crashWords({ recorded, divergence, playsTheSame, playedOn }: RunResult): string {
  const at = `at tick ${number(recorded.crash?.tick ?? 0)}`;
  if (!divergence || playsTheSame) return `the current code no longer crashes ${at}`;
  const search =
    playedOn === undefined ? "it ended before that" : `it did not crash in ${counted(playedOn, "more tick")} either`;
  return `the run left its recording before the crash ${at}, so it does not prove that the crash is mended; ${search}`;
}

export function endingWords({ outcome, endsAsRecorded, endTick, recorded }: RunResult): string {
  const then = `at tick ${number(recorded.endTick)}`;
  if (endsAsRecorded) {
    const [was, now] = [outcomeWords(recorded.outcome), outcomeWords(outcome)];
    if (outcome && recorded.outcome && was !== now)
      return `the run still ends in ${now}, at tick ${number(endTick)} where it ended in ${was} ${then}`;
    const when =
      endTick === recorded.endTick ? `${then} as before` : `at tick ${number(endTick)} where it ended ${then}`;
    return outcome
      ? `the run still ends in ${outcomeWords(outcome)}, ${when}`
      : `the run still has no outcome when its input runs out ${then}`;
  }
  const now = outcome
    ? `${outcomeWords(outcome)} at tick ${number(endTick)}`
    : `no outcome when its input runs out at tick ${number(endTick)}`;
  return `the run no longer ends as recorded: it had ${outcomeWords(recorded.outcome)} ${then}, and now has ${now}`;
}

export function summaryLine(results: readonly Reported[]): string {
  const noun = results.some(isSaveResult) ? "fixture" : "replay";
  const passed = results.filter(({ ok }) => ok).length;
  const ticks = results.reduce((sum, result) => sum + ("ticks" in result ? result.ticks : 0), 0);
  return `${number(passed)} of ${counted(results.length, noun)} passed; ${counted(ticks, "tick")} compared`;
}

function divergedWords({ recorded }: RunResult, tick: number): string {
  return `diverged at tick ${number(tick)} of ${number(recorded.lastTick)} (${duration(tick, recorded.tickRate)})`;
}

function divergenceLines(result: RunResult, { tick, keyframe }: Divergence): string[] {
  const { endTick } = result;
  const head = divergedWords(result, tick);
  if (!keyframe) return [head];
  const at = `tick ${number(keyframe.tick)}`;
  if (!keyframe.differences) return [head, `the next keyframe, ${at}, is damaged and cannot be compared`];
  if (keyframe.differences.length === 0) {
    const note =
      keyframe.tick === tick
        ? "yet the keyframe of that tick matches: was the file edited?"
        : `the states agree again by the next keyframe, ${at}`;
    return [head, note];
  }
  const early = endTick < keyframe.tick ? ` (this run ended at tick ${number(endTick)})` : "";
  return [head, `at the next keyframe, ${at}${early}:`, ...indent(differenceLines(keyframe.differences))];
}

function nextSteps(
  { file, status, divergence, playsTheSame, faults, tick = 0, revision }: RunResult & Reported,
  flags: readonly string[],
  copyTo: string | undefined,
): string[] {
  const accept = (label: string, ...how: string[]): string[] =>
    copyTo === undefined
      ? [label, command("update", file, ...how, ...flags)]
      : ["to make it a fixture:", `copy it to ${copyTo}, and update the copy`];
  const before = command("inspect", file, "--at", String(Math.max(tick - 1, 0)), ...flags);
  // What old code does is never to be accepted.
  if (revision) return table([["see the state before it:", before]]);
  if (playsTheSame && faults.length === 0) return table([accept("accept it:", "--refactor")]);
  const steps =
    divergence || status === "diverged"
      ? [
          ["see the cause:", command("diff", file, ...flags)],
          ["if no code changed:", command("audit", file, ...flags)],
        ]
      : [["see the state before it:", before]];
  if (faults.length === 0) steps.push(accept("if intended:"));
  return table(steps);
}

/** How a save loaded and ran on. */
export function saveLines(result: SaveResult, flags: readonly string[] = []): string[] {
  const { file, ok, status, ranOn, outcome, faults, isPinned } = result;
  if (!ok) {
    const accept = `mend it in a migration, or accept it: ${command("update", file, ...flags)}`;
    const lines = [...loadLines(result), ...(status === "changed" ? [accept] : faults.flatMap(faultLines))];
    return reportLines("FAIL", file, lines);
  }
  const ran =
    ranOn === 0
      ? `it had ended in ${outcomeWords(outcome)}, so no tick ran`
      : `ran on for ${counted(ranOn, "tick")}${outcome ? `, to ${outcomeWords(outcome)}` : ""}`;
  return reportLines("PASS", file, [], `${loadWords(result)}${isPinned ? ", as pinned" : ""}; ${ran}`);
}

/** How it loaded, and what was lost in that. */
export function loadLines(result: SaveResult): string[] {
  const { changes, missing, isPinned } = result;
  const lines = [loadWords(result)];
  if (changes.length > 0) {
    lines.push(isPinned ? "it no longer loads as pinned:" : "the load drops or alters values of the save:");
    lines.push(...indent(differenceLines(changes, [isPinned ? "pinned" : "saved", "loaded"])));
  }
  if (missing.length > 0) {
    lines.push("a load skips setup, and the save lacks what a new run starts with (unless it was lost in play):");
    lines.push(...indent(missing.map(plain)));
  }
  return lines;
}

function loadWords({ version, firstTick }: SaveResult): string {
  const migrated = version.saved === version.current ? "" : ` from version ${version.saved} to ${version.current}`;
  return `a save of tick ${number(firstTick)}, loaded${migrated}`;
}

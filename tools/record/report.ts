/** Prints what became of a new recording. */
import colors from "picocolors";
import type { PlayOut } from "../../src/bots/index.ts";
import { COPY_IT, changedDerivedWords, faultLines, UNREPEATABLE } from "../host/terminal/faults.ts";
import { caveatLines } from "../host/terminal/page-lines.ts";
import { reportLines } from "../host/terminal/report-lines.ts";
import { counted, duration, indent, listed, number, outcomeWords, plain } from "../host/terminal/words.ts";
import type { ChangedDerived } from "../host/verify/changed-derived.ts";
import { failureLines, verifyLines } from "../host/verify/report.ts";
import { repeats, type Stopped, type VerifyResult } from "../host/verify/verify-file.ts";
import type { Explored, Recorded } from "./record-task.ts";

export function notWritten(file: string, why: readonly string[] = []): string[] {
  return reportLines("NOT WRITTEN", file, why);
}

/** `replayed` is what a fresh process made of the recording. */
export function recordLines(replayed: VerifyResult | Stopped): string[] {
  if (replayed.status === "refused" || replayed.status === "stopped")
    return [...notWritten(replayed.file), ...verifyLines(replayed).slice(1)];
  const find = `find it: ${replayed.page ? "" : "ticktape check, or "}ticktape audit --seeds 5`;
  if (!repeats(replayed)) return notWritten(replayed.file, [UNREPEATABLE, ...failureLines(replayed), find]);
  const { ticks, recorded, crash, outcome, faults, page } = replayed;
  const length = `${counted(ticks, "tick")} (${duration(ticks, recorded.tickRate)})`;
  const notes = [...faults.flatMap(faultLines), ...caveatLines(page)];
  return reportLines("WROTE", replayed.file, notes, `${length}, ${crash ? "up to a crash" : outcomeWords(outcome)}`);
}

/** What `update` will keep, and whether it can ask the policy. */
export function keptLines({ proves = [], policy }: Pick<Recorded, "proves" | "policy">): string[] {
  return [
    ...(proves.length > 0 ? [`it proves ${plain(proves.join(", "))}`] : []),
    ...(policy ? [] : ["the policy is outside the project, so the file does not name it, and update will not run it"]),
  ];
}

export function changedDerivedLines({ names, tick }: ChangedDerived): string[] {
  return [
    `after a load, this run would differ at tick ${number(tick)}`,
    `the cause is ${changedDerivedWords(names)}`,
    `instead: ${COPY_IT}`,
    "find the line: ticktape audit --seeds 5",
  ];
}

/** Why a built-in policy's run is not what it was asked for. There are no lines if it is: `random` may well lose. */
export function shortfallLines(policy: string, { result, cause = "", tick, decisions }: PlayOut): string[] {
  if (result === "crash") return [`${plain(cause)} at tick ${number(tick)}`];
  if (result === "win" || policy === "random") return [];
  const noWin = (what: string, next: string): string[] => [`${colors.red("no win")}: ${what}`, `try ${next}`];
  if (policy === "clairvoyant") {
    return result === "loss"
      ? noWin("every line of legal choices loses on this seed", "another --seed")
      : noWin(
          "the search stopped at a limit, which proves nothing",
          "a higher --budget or --max-decisions, or another --seed",
        );
  }
  const others = "another --seed or --agent-seed, or --policy clairvoyant";
  return result === "loss"
    ? noWin(`${policy} lost`, `a higher --depth or --samples, ${others}`)
    : noWin(`${policy} was stopped after ${counted(decisions, "decision")}`, `a higher --max-decisions, ${others}`);
}

export function noWinLines(explored: Explored, sought: readonly string[]): string[] {
  const { ticks, furthest, outcomes } = explored;
  const counts = (events = {}): string[] =>
    Object.entries<number>(events).map(([type, count]) => `${type} ${number(count)}`);
  const events = counts(furthest?.events);
  const isWinAlone = sought.every((claim) => claim === "win");
  const none = isWinAlone ? "no win" : `no run that proves ${plain(sought.join(", "))}`;
  const level = furthest?.levels.length ? `, in the level ${plain(JSON.stringify(furthest.levels.at(-1)))}` : "";
  const got = `tick ${number(furthest?.tick ?? 0)}${level}, with ${events.length > 0 ? `the events ${listed(events)}` : "no events"}`;
  return [
    `${colors.red(none)} in ${counted(ticks, "tick")} of search, which does not prove that there is none`,
    `the furthest run got to ${got}`,
    ...(isWinAlone ? [] : [`the most events in one run: ${listed(counts(explored.events)) || "none"}`]),
    `outcomes: ${listed(outcomes.map(outcomeWords)) || "none"}`,
    "try more --seconds or another --agent-seed, or give the game a progress hint",
    ...metLines(explored),
  ];
}

export function metLines(explored: Explored | undefined): string[] {
  if (!explored?.failures.length) return [];
  const { failures } = explored;
  const head = `the search met ${counted(failures.length, "failure")} on its way; ticktape fuzz writes replays of failures`;
  return [head, ...indent(failures.map((fault) => faultLines(fault)[0]))];
}

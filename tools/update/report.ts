/** Prints what `update` did to a file, or why it left it alone. */
import { parseClaim } from "../../src/replay/internal.ts";
import { whyNotOnPage } from "../host/project/not-on-pages.ts";
import { faultLines, UNREPEATABLE } from "../host/terminal/faults.ts";
import { markdownTable, reportTable } from "../host/terminal/markdown.ts";
import { caveatLines } from "../host/terminal/page-lines.ts";
import { reportLines } from "../host/terminal/report-lines.ts";
import { command, counted, indent, number, outcomeWords, plain, shellLine, table } from "../host/terminal/words.ts";
import { causeLines, crashWords, endingWords, failureLines, judgedLines, verifyLines } from "../host/verify/report.ts";
import { isSaveResult } from "../host/verify/verify-save.ts";
import type { KeptBy, Loss } from "./keep-task.ts";
import { type Moved, movedCells } from "./moved.ts";
import type { CodePlan } from "./plan-code.ts";
import type { InputsDiffer, RunUpdate, UpdateResult } from "./result.ts";
import { saveUpdateLines } from "./update-save.ts";

const BY_HAND = 'say where it crashed: add a claim such as "code src/combat.ts:57" to "proves" in the file';
const SHOWN_OF_A_KIND = 8;

export function updateLines(result: UpdateResult, flags: readonly string[]): string[] {
  const lines = statusLines(result, flags);
  const count = "outOfRange" in result && result.outOfRange;
  return count ? [...lines, `  left out: ${counted(count, "intent")} with a number that is now out of range`] : lines;
}

function statusLines(result: UpdateResult, flags: readonly string[]): string[] {
  if (isSaveResult(result)) return saveUpdateLines(result, flags);
  if (result.status === "inputs-differ") return inputsDifferLines(result);
  if (result.status === "refused" || result.status === "stopped") return verifyLines(result);
  const { file, before, side } = result;
  const against = side ? [`it has a merge conflict, and against the side "${side}":`] : [];
  const kept = (...reasons: string[]): string[] => reportLines("NOT UPDATED", file, [...against, ...reasons]);
  switch (result.status) {
    case "unchanged":
      return reportLines("UNCHANGED", file, codeLines(result));
    case "upgraded":
      return reportLines("UPGRADED", file, [...codeLines(result), ...caveatLines(result.page)], gainWords(result));
    case "updated": {
      const how = before.playsTheSame ? judgedLines(before) : movedLines(result);
      const lines = [...codeLines(result), ...how, ...caveatLines(result.page)];
      return reportLines("UPDATED", file, lines, keptWords(result));
    }
    case "resolved": {
      const lines = [
        result.hasOtherInputs
          ? `both sides of the merge conflict prove the same from the same start, so one run is enough; against the side "${side}":`
          : `both sides of the merge conflict have the same inputs; against the side "${side}":`,
        ...indent([endingWords(before), ...movedLines(result)]),
        `mark it as resolved: ${shellLine("git", "add", "--", file)}`,
      ];
      return reportLines("RESOLVED", file, lines, keptWords(result));
    }
    case "not-a-refactor":
      return kept(
        ...(before.cause ? causeLines(before.cause) : []),
        ...judgedLines(before),
        endingWords(before),
        `if the change is meant: ${command("update", file, ...flags)}`,
      );
    case "crash-unproven":
      return kept(
        crashWords(before),
        ...codeLines(result),
        `if you know that it is mended, keep the run as a plain fixture: ${command("update", file, "--force", ...flags)}`,
      );
    case "entities-unknown":
      return kept(
        "its inputs give entities by number, and the file does not say which entity each number meant",
        "run ticktape update on code that it passes on, which adds that, and then again on this",
        `or, if no entity's number has moved: ${command("update", file, "--force", ...flags)}`,
      );
    case "lost":
      return kept(...lossLines(result, result.loss as Loss, flags));
    case "code-not-found":
      return kept(...missingCodeLines(result, flags));
    case "held-back":
      return reportLines("NOT UPDATED", file, [], "its game does something new in kind");
    case "ends-early":
      return kept(
        endingWords(before),
        "that is under half its length, so most of what the fixture covered would go unchecked",
        `record it again, or accept the short run: ${command("update", file, "--force", ...flags)}`,
      );
    case "broken":
      return kept(...(result.faults ?? []).flatMap(faultLines));
    case "crashed":
      return kept(...failureLines(before));
    case "unrepeatable":
      return kept(UNREPEATABLE, `find it: ${command("audit", file, ...flags)}`);
  }
}

/** A table of the files, and one of what moved in those that play differently. */
export function updateMarkdown(results: readonly UpdateResult[], flags: readonly string[]): string[] {
  const reports = results.map((result) => ({
    file: result.file,
    lines: updateLines("moved" in result ? { ...result, moved: [] } : result, flags),
  }));
  const rows = results.flatMap((result) => {
    if (!("moved" in result) || result.before.playsTheSame) return [];
    const nameOf = ({ kind, name }: Moved): string => (kind === "ending" ? name : `${kind} ${name}`);
    return (result.moved ?? []).map((item) => [result.file, nameOf(item), ...movedCells(item)]);
  });
  return [...reportTable(reports), ...markdownTable(["File", "What moved", "Was", "Now"], rows)];
}

function inputsDifferLines({ file, differences }: InputsDiffer): string[] {
  return reportLines("NOT UPDATED", file, [
    "it has a merge conflict, and the two sides have different inputs:",
    ...indent(differences),
    `take one side, with --ours or --theirs: ${shellLine("git", "checkout", "--theirs", "--", file)}`,
    "then git add it, and update it",
  ]);
}

function gainWords({ before: { migratedFrom, page } }: RunUpdate): string {
  if (page?.otherLooks.length) return "it looks different, plays the same, and now has today's looks";
  if (migratedFrom === undefined) return "it passed, and now has all that a fixture needs";
  return `it passed, and its inputs are migrated from version ${migratedFrom} of the game`;
}

function keptWords({ proves = [], dropped = [], kept }: RunUpdate): string {
  const gone = dropped.length > 0 ? `, and no longer ${claimWords(dropped)}` : "";
  return `proves ${claimWords(proves)}${gone}; ${howWords(kept as KeptBy)}`;
}

function howWords(kept: KeptBy): string {
  if (kept.by === "inputs") return "by its old inputs";
  if (kept.by === "policy") return `by its policy, ${plain(kept.policy)}`;
  const whose = kept.policy === undefined ? "its old inputs" : plain(kept.policy);
  return `by exploring, after ${counted(kept.keptTicks, "tick")} of ${whose}`;
}

/** Many levels are only counted, and a line of code is left at its place. */
function claimWords(claims: readonly string[]): string {
  const levels = claims.filter((claim) => parseClaim(claim).kind === "level");
  const shown =
    levels.length > 1
      ? [...claims.filter((claim) => !levels.includes(claim)), counted(levels.length, "level")]
      : claims;
  return plain(shown.map((claim) => /^code \S+/.exec(claim)?.[0] ?? claim).join(", ")) || "nothing";
}

function movedLines({ moved = [] }: RunUpdate): string[] {
  function lineOf(label: string, kinds: readonly Moved["kind"][]): string[] {
    const items = moved.filter(({ kind }) => kinds.includes(kind));
    const words = items.map(
      (item) => `${item.kind === "ending" ? "" : `${plain(item.name)} `}${movedCells(item).join(" -> ")}`,
    );
    const more = items.length > SHOWN_OF_A_KIND ? `, and ${number(items.length - SHOWN_OF_A_KIND)} more in --json` : "";
    return items.length > 0 ? [`${label}: ${words.slice(0, SHOWN_OF_A_KIND).join(", ")}${more}`] : [];
  }
  return [
    ...lineOf("ending", ["ending"]),
    ...lineOf("events", ["event"]),
    ...lineOf("values", ["diagnostic", "value"]),
  ];
}

function lossLines({ file, before }: RunUpdate, loss: Loss, flags: readonly string[]): string[] {
  const { claims, events, policy, search } = loss;
  const wordsOf = (name: string): string =>
    events.includes(name)
      ? `run with the event ${JSON.stringify(name)}`
      : name === "win" || name === "loss"
        ? name
        : `run that proves ${JSON.stringify(name)}`;
  const never = search?.neverMet ?? [...claims, ...events];
  const head =
    never.length > 0
      ? never.map((name) => `no ${plain(wordsOf(name))} was found`)
      : ["no run was found that proves all of it at once"];
  const accepted = (never.length > 0 ? never : [...claims, ...events]).flatMap((name) => ["--accept", name]);
  return [
    ...head,
    before.page ? "its old inputs do not get there" : `with its old inputs, ${endingWords(before)}`,
    ...(policy ? [`its policy ${plain(policy)}`] : []),
    ...(search ? searchLines(search) : []),
    ...(before.page ? [`nothing was searched: ${whyNotOnPage("the search")}`] : []),
    ...table([
      ["see what changed:", command("verify", file, ...flags)],
      ...(before.page ? [] : [["search for longer:", command("update", "--seconds", "600", ...flags)]]),
      ["if that is meant:", command("update", ...(accepted.length > 0 ? accepted : [file, "--force"]), ...flags)],
    ]),
  ];
}

function searchLines({ ticks, furthest, outcomes, faults }: NonNullable<Loss["search"]>): string[] {
  const level = furthest?.level === undefined ? "" : ` in the level ${plain(furthest.level)}`;
  const far = furthest ? `; the run that got furthest was at tick ${number(furthest.tick)}${level}` : "";
  const endings =
    outcomes.length > 0
      ? `, and met ${outcomes
          .slice(0, 3)
          .map(({ result, cause }) => outcomeWords({ result, cause }))
          .join(", ")}`
      : "";
  return [`a search played ${counted(ticks, "tick")}${endings}${far}`, ...faults.slice(0, 1).flatMap(faultLines)];
}

/** What a fixture proves about code, and how far that goes. */
function codeLines({ code, proves }: RunUpdate): string[] {
  const { crash, claims = [] } = code ?? {};
  if (crash?.kind === "nothing-rare")
    return ["no code sets the tick of its crash apart, so only this very run shows that it is mended", BY_HAND];
  if (crash?.kind === "unknown") return ["no code was found that plays it to its crash, here or in git", BY_HAND];
  const shown = claims.filter(({ now, isEdited }) => (crash || isEdited) && proves?.includes(now));
  if (shown.length === 0) return [];
  const lines = indent(shown.map(({ now }) => plain(now)));
  return crash && "claims" in crash ? gainLines(crash, lines) : ["its code has changed, and is now:", ...lines];
}

function missingCodeLines({ code }: RunUpdate, flags: readonly string[]): string[] {
  const missing = code?.claims.filter(({ problem }) => problem) ?? [];
  return [
    ...missing.flatMap(({ was, problem = "" }) => [`cannot find ${plain(was)}`, ...indent([plain(problem)])]),
    'correct its line and its text, under "proves" in the file',
    `or let it go: ${command("update", ...missing.flatMap(({ was }) => ["--accept", was]), ...flags)}`,
  ];
}

function gainLines(
  { kind, timesBefore, revision }: Extract<CodePlan["crash"], { claims: unknown }>,
  claims: readonly string[],
): string[] {
  const head = {
    guard: "its crash is mended, and without this, the tick would crash again:",
    path: "its crash is mended, and this is the rarest code of that tick:",
    throw: "no revision has the mend and plays it as recorded, so it keeps to the code that threw:",
  }[kind];
  const doubt = `the run had got there ${counted(timesBefore, "time")} with no crash, so another may miss the mend`;
  return [revision ? `as of revision ${revision}, ${head}` : head, ...claims, ...(timesBefore > 0 ? [doubt] : [])];
}

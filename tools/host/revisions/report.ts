/** Prints a diff: where two sides part, what follows from it, and how each ends. */

import colors from "picocolors";
import { actionWords, differenceLines, eventWords, valueWords } from "../terminal/differences.ts";
import { crashLines } from "../terminal/faults.ts";
import { markdownTable, markdownText } from "../terminal/markdown.ts";
import { pagePartingLines } from "../terminal/page-lines.ts";
import { guessLines, verdictLines } from "../terminal/verdict-lines.ts";
import { counted, indent, number, outcomeWords, plain, table } from "../terminal/words.ts";
import { partingLines } from "../terminal/write-lines.ts";
import { packageLines } from "./package-report.ts";
import { type Diff, type JournalDiff, type Refactor, type SideResult, type Unshared, WORKING_TREE } from "./result.ts";

const STREAM_LINES = 12;
const CHOICES = {
  named: "",
  recorded: ", the build that recorded the file",
  "last-change": ", the last commit that changed the file",
  head: ", as the file has no commit",
  searched: ", as the likelier commits do not reproduce the file",
};

export function diffLines(diff: Diff): string[] {
  const verdict = (diff.same ? colors.green : colors.red)(verdictOf(diff));
  const body = partsOf(diff).flatMap(([, lines]) => lines);
  return [diff.file ? `${verdict} ${plain(diff.file)}` : verdict, ...indent(body)];
}

export function diffMarkdown(diff: Diff): string[] {
  const verdict = `**${verdictOf(diff)}**`;
  const rows = partsOf(diff).filter(([, lines]) => lines.length > 0);
  return [
    diff.file ? `${verdict} ${markdownText(diff.file)}` : verdict,
    "",
    ...markdownTable(["Part", "Details"], rows),
  ];
}

function verdictOf({ same, cannotTell }: Diff): string {
  if (same) return "SAME";
  return cannotTell ? "CANNOT TELL" : "DIFFERENT";
}

function partsOf(diff: Diff): [title: string, lines: string[]][] {
  const { a, b, revision, header = [], inputs, journal, notes } = diff;
  const labels = revision ? ["was", "now"] : ["a", "b"];
  const headerRows = header.map((row) => [row.field, `a ${valueWords(row.a)}`, `b ${valueWords(row.b)}`]);
  const sides = revision
    ? [
        `was: ${a.name} ${JSON.stringify(revision.subject)}${CHOICES[revision.chosen]}`,
        `now: ${b.name === WORKING_TREE ? "the " : ""}${b.name}`,
      ]
    : [`a: ${a.name}`, `b: ${b.name}`];
  return [
    ["Sides", [...sides.map(plain), ...recordingLines(diff)]],
    ["Packages", packageLines(diff.packages)],
    ["Header", section("the headers differ:", table(headerRows))],
    ["Inputs", inputs ? streamLines("inputs", inputs, labels, actionWords) : []],
    ["Refactor", diff.refactor ? refactorLines(diff.refactor) : []],
    ["State", stateLines(diff, labels)],
    ["Events", journal ? journalLines(journal, labels) : []],
    ["Ending", section("outcomes:", [...endingLines(a, labels[0]), ...endingLines(b, labels[1])])],
    ["Notes", notes.map((note) => `note: ${plain(note)}`)],
  ];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...indent(lines)] : [];
}

function refactorLines({ tick, guessed, verdict }: Refactor): string[] {
  const head = `names or entity numbers differ from tick ${number(tick)}; what follows is in today's`;
  return [head, ...guessLines(guessed), ...(verdict ? verdictLines(verdict) : [])];
}

function stateLines(diff: Diff, labels: string[]): string[] {
  const { kind, refactor, tick, system, differences, keyframeTick } = diff;
  const fields = differenceLines(differences, labels);
  if (kind === "saves") return fields.length > 0 ? section("the states differ:", fields) : ["the states are the same"];
  if (diff.looksDifferAt !== undefined)
    return section(
      `it looks different from tick ${number(diff.looksDifferAt)}, and plays the same`,
      pagePartingLines(diff, labels),
    );
  if (tick === undefined) return [`the states are the same at every tick${refactor ? ", in all" : ""} that both have`];
  const place = system === undefined ? "" : `, in the system ${plain(JSON.stringify(system))}`;
  const head = `the runs part at tick ${number(tick)}${place}`;
  const sides = kind === "revision" ? ["the older code", "the newer"] : labels;
  if (keyframeTick === undefined)
    return [head, ...indent([...fields, ...partingLines(diff, sides), ...pagePartingLines(diff, labels)])];
  const keyframe = `the next common keyframe, tick ${number(keyframeTick)}`;
  return [head, ...(fields.length > 0 ? section(`at ${keyframe}:`, fields) : [`they agree again by ${keyframe}`])];
}

export function journalLines(journal: JournalDiff, labels: string[]): string[] {
  const rows = journal.counts.map(({ type, a, b }) => [
    plain(type),
    `${labels[0]} ${number(a)}`,
    `${labels[1]} ${number(b)}`,
  ]);
  return [
    ...streamLines("journals", journal, labels, eventWords),
    ...section("events in all:", shortened(table(rows))),
  ];
}

function streamLines<T extends { readonly tick: number }>(
  what: string,
  { firstTick, ticks, onlyA, onlyB }: Unshared<T>,
  labels: string[],
  words: (item: T) => string,
): string[] {
  const rows = [onlyA, onlyB]
    .flatMap((items, side) => items.map((item) => ({ item, label: labels[side] })))
    .sort((left, right) => left.item.tick - right.item.tick)
    .map(({ item, label }) => [`tick ${number(item.tick)}`, label, words(item)]);
  return section(
    `the ${what} differ at ${counted(ticks, "tick")}, from tick ${number(firstTick)}:`,
    shortened(table(rows)),
  );
}

function shortened(lines: string[]): string[] {
  return lines.length > STREAM_LINES ? [...lines.slice(0, STREAM_LINES), "--json lists more"] : lines;
}

function endingLines({ endTick, outcome, crash }: SideResult, label: string): string[] {
  if (!crash) return [`${label}   ${outcomeWords(outcome)} at tick ${number(endTick)}`];
  const [head, ...frames] = crash.stopped
    ? [`the system ${plain(JSON.stringify(crash.system))} ${crash.message} at tick ${number(crash.tick)}`]
    : crashLines(crash);
  return [`${label}   ${head}`, ...indent(frames)];
}

/** If the revision is not the code that made the file, the diff is not the whole story of why it fails. */
function recordingLines({ a, cannotTell }: Diff): string[] {
  if (a.leavesRecordingAt === undefined) return [];
  const subject = cannotTell ? `${cannotTell}: both leave` : `${a.name} does not reproduce the file: it leaves`;
  return [
    colors.yellow(`${subject} the recording at tick ${number(a.leavesRecordingAt)}`),
    "other code, other packages or a hidden input made it; without --against, diff looks for the commit",
  ];
}

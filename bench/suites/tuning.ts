/**
 * A month of commits to two games, with one plain `update` after each. It should stop for the bugs, and for no other.
 * `TUNING_GAME=keep` runs one game. `TUNING_REPORT=1` says how each commit went, and `TUNING_REPORT=json` adds what
 * `update` printed.
 */
import { join } from "node:path";
import { makeScratchFolder } from "../../tools/host/files/scratch-folder.ts";
import { bundledCommand, ROOT } from "../command.ts";
import { figure, type Row } from "../row.ts";
import { arena } from "./tuning/arena-month.ts";
import { keep } from "./tuning/keep-month.ts";
import type { Commit, Fixture, Month } from "./tuning/month.ts";
import { Project } from "./tuning/project.ts";

const { TUNING_GAME, TUNING_REPORT } = process.env;
const MONTHS = [arena, keep];
const MAX_STOPS = 1;
const MAX_LINES = 40;

interface Update {
  readonly code: number;
  readonly results: readonly { readonly file: string; readonly ok: boolean; readonly status: string }[];
  readonly rules?: readonly { readonly name: string; readonly status: string }[];
}

/** How one commit went. */
interface Score {
  readonly isStopped: boolean;
  readonly neededPerson: number;
  readonly isBugCaught: boolean;
  /** The most in one fixture whose inputs stayed. */
  readonly lines: number;
}

function report(text: string): void {
  if (TUNING_REPORT) console.error(text);
}

function update(project: Project, title: string): Update {
  const { code, out, err } = project.ticktape("update", "--json");
  const { results, rules } = (out ? JSON.parse(out) : {}) as Partial<Update>;
  if (!results) throw new Error(`update gave no results after "${title}": ${out}${err}`);
  report(`${title}: exit ${code}`);
  if (TUNING_REPORT === "json") report(out);
  else for (const { file, status } of results) report(`  ${file}: ${status}`);
  return { code, results, rules };
}

/** A crash's replay has no ending to keep once the crash is mended. */
function lostEndings(project: Project, fixtures: readonly Fixture[]): Fixture[] {
  return fixtures.filter((fixture) => fixture.ending !== "crash" && project.endingOf(fixture) !== fixture.ending);
}

/** What a person does when `update` stops at a harmless commit. */
function playThePerson(project: Project, fixtures: readonly Fixture[], { rules = [] }: Update): void {
  const accepted = rules.flatMap(({ name, status }) => (status === "new" ? ["--accept", name] : []));
  if (accepted.length > 0 && project.ticktape("update", ...accepted).code === 0) return;
  project.ticktape("update", "--force", ...accepted);
  for (const fixture of lostEndings(project, fixtures)) {
    project.record(fixture);
    report(`  ${fixture.name}: recorded again`);
  }
}

function stopsForBug(project: Project, { subject, edits, bug }: Commit): boolean {
  if (!bug) return false;
  project.apply([...edits, ...bug.edits]);
  const { code } = update(project, `${subject} (BUG: ${bug.what})`);
  project.discard();
  return code === 1;
}

function playCommit(project: Project, fixtures: readonly Fixture[], commit: Commit): Score {
  const { subject, edits } = commit;
  const hasStoppedForBug = stopsForBug(project, commit);
  const inputs = fixtures.map((fixture) => project.read(fixture).actions);
  project.apply(edits);
  const updated = update(project, subject);
  const isStopped = updated.code !== 0;
  if (isStopped) playThePerson(project, fixtures, updated);

  const verified = project.ticktape("verify");
  if (verified.code !== 0) throw new Error(`verify fails after "${subject}": ${verified.out}${verified.err}`);
  const [lost] = lostEndings(project, fixtures);
  if (lost) throw new Error(`after "${subject}", the fixture "${lost.name}" is no longer a ${lost.ending}`);

  const stayed = fixtures.filter((fixture, index) => Bun.deepEquals(project.read(fixture).actions, inputs[index]));
  const lines = Math.max(0, ...stayed.map((fixture) => project.changedLines(fixture)));
  report(`  ${stayed.length} of ${fixtures.length} kept their inputs, with at most ${lines} changed lines`);
  project.commit(subject);
  const neededPerson = updated.results.filter(({ ok }) => !ok).length;
  // A stop says nothing of the bug if the commit stops without it too.
  return { isStopped, neededPerson, isBugCaught: hasStoppedForBug && !isStopped, lines };
}

function playMonth(month: Month, command: string): Score[] {
  using scratch = makeScratchFolder();
  const project = new Project(scratch.path, command, month);
  return month.commits.map((commit) => playCommit(project, month.fixtures, commit));
}

function row(work: string, ours: number, against: string, target?: Row["target"]): Row {
  return { work: `tuning: ${work}`, ours: `${ours}`, against, ratio: "", target };
}

export default function* tuning(): Iterable<Row> {
  const months = MONTHS.filter(({ name }) => !TUNING_GAME || name === TUNING_GAME);
  if (months.length === 0) throw new Error(`TUNING_GAME must be ${MONTHS.map(({ name }) => name).join(" or ")}`);
  const command = join(ROOT, bundledCommand());
  const start = performance.now();
  const scores = months.flatMap((month) => playMonth(month, command));
  const seconds = (performance.now() - start) / 1000;

  const updates = months.reduce((sum, { fixtures, commits }) => sum + fixtures.length * commits.length, 0);
  const bugs = months.flatMap(({ commits }) => commits).filter(({ bug }) => bug).length;
  const people = scores.reduce((sum, { neededPerson }) => sum + neededPerson, 0);
  const caught = scores.filter(({ isBugCaught }) => isBugCaught).length;
  const stops = scores.filter(({ isStopped }) => isStopped).length;
  const lines = Math.max(...scores.map((score) => score.lines));
  yield row("fixtures that needed a person", people, `of ${updates}`, { text: "none", isMet: people === 0 });
  yield row("bugs that stopped update", caught, `of ${bugs}`, { text: "all", isMet: caught === bugs });
  yield row("harmless commits that stopped it", stops, `of ${scores.length}`, {
    text: `at most ${MAX_STOPS}`,
    isMet: stops <= MAX_STOPS,
  });
  yield row("most changed lines in a fixture", lines, "whose inputs stayed", {
    text: `at most ${MAX_LINES}`,
    isMet: lines <= MAX_LINES,
  });
  yield { work: "tuning: the whole month", ours: `${figure(seconds)} s`, against: "", ratio: "" };
}

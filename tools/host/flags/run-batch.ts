/** Runs a batch of files as its flags ask, and reports it for people and for CI. */
import pLimit from "p-limit";
import { show } from "../../../src/values/internal.ts";
import { JUNIT_OUTPUT, junitXml, type TestCase } from "../files/junit.ts";
import type { Games } from "../project/games.ts";
import { annotation } from "../terminal/github.ts";
import { markdownText, reportTable } from "../terminal/markdown.ts";
import { showProgress } from "../terminal/progress.ts";
import type { Refusal } from "../terminal/refusal.ts";
import { counted, fileAndLine, plain } from "../terminal/words.ts";
import { exitCodeOf, print } from "./command.ts";
import { type BatchFlags, type SpreadFlags, shareOf } from "./process-options.ts";

interface FileResult {
  readonly file: string;
  readonly ok: boolean;
  readonly status: string;
  readonly revision?: unknown;
  readonly cause?: object;
  readonly faults?: readonly object[];
  readonly findings?: readonly object[];
}

/** Runs this machine's share, and returns the results in the order of the items. */
export async function runBatch<T, R>(
  items: readonly T[],
  flags: SpreadFlags,
  run: (item: T) => Promise<R>,
): Promise<R[]> {
  const share = shareOf(items, flags.shard);
  using progress = await showProgress(share.length);
  return await pLimit(flags.jobs).map(share, (item) => run(item).finally(() => progress.advance()));
}

/** A report on the batch as a whole, which follows those of its files. */
export interface Appendix {
  /** Whether some of it could not be found out, which fails the command as bad input does. */
  readonly isUnchecked: boolean;
  readonly data: object;
  /** A heading, and then indented details. */
  readonly lines: readonly string[];
}

export interface BatchReport<R> {
  readonly results: readonly R[];
  /** A heading, and then the details of a failure. */
  linesOf(result: R | Refusal): string[];
  readonly summary: string;
  /** Those that did not load fail the command. */
  readonly games: Games;
  /** Whether the results are of the whole fixture folder, so that a game with none of them has no fixture. */
  readonly isWholeFolder: boolean;
  readonly appendix?: Appendix;
}

export async function printBatch<R extends FileResult>(
  name: string,
  flags: BatchFlags,
  report: BatchReport<R>,
): Promise<void> {
  const { linesOf, games, appendix } = report;
  const results = [...games.failures, ...report.results];
  const withoutFixture = report.isWholeFolder && !flags.shard ? games.neverNamed() : [];
  const summary = [
    report.summary,
    ...(games.failures.length > 0 ? [`${counted(games.failures.length, "game")} did not load`] : []),
    ...(withoutFixture.length > 0 ? [`no fixture of ${plain(withoutFixture.map(show).join(", "))}`] : []),
  ].join("; ");
  const cases = results.map((result): TestCase => {
    const lines = linesOf(result)
      .slice(1)
      .map((line) => Bun.stripANSI(line).slice(2));
    return {
      name: result.file,
      source: sourceOf(result),
      failure: result.ok ? undefined : { tag: result.status === "refused" ? "error" : "failure", lines },
    };
  });
  const annotations = cases.flatMap(({ name: file, source, failure }) =>
    failure && flags.format === "github"
      ? [{ file }, ...(source ? [source] : [])].map((place) =>
          annotation({ ...place, title: `ticktape ${name}` }, failure.lines.join("\n")),
        )
      : [],
  );
  if (flags.junit !== undefined) {
    const { writeOutput } = await import("../files/write.ts");
    writeOutput(flags.junit, junitXml(`ticktape ${name}`, cases), JUNIT_OUTPUT);
  }
  const reports = results.map((result) => ({ file: result.file, lines: linesOf(result) }));
  const after = appendix ? ["", ...appendix.lines] : [];
  print(flags, {
    exitCode: appendix?.isUnchecked ? 2 : exitCodeOf(results),
    data: { results, withoutFixture, ...appendix?.data },
    lines: [...annotations, ...reports.flatMap(({ lines }) => lines), summary, ...after],
    markdown: [
      ...reportTable(reports),
      markdownText(summary),
      ...after.map((line) => markdownText(line).replace(/^ {2}/, "- ")),
    ],
  });
}

/** The first line that a result names, if it is one of the working tree's. */
function sourceOf({ revision, cause = {}, faults = [], findings = [] }: FileResult): TestCase["source"] {
  const at = [cause, ...faults, ...findings].map((found) => (found as { at?: string }).at).find(Boolean);
  return at === undefined || revision ? undefined : fileAndLine(at);
}

/** What `verify` and `audit` share: spreading files over cores and machines, and reporting them for CI. */

import { stripVTControlCharacters } from "node:util";
import { type Command, InvalidArgumentError, Option } from "commander";
import pLimit from "p-limit";
import { show } from "../../../src/core/internal.ts";
import type { PoolOptions } from "../processes/pool.ts";
import type { Games } from "../project/games.ts";
import { annotation } from "../terminal/github.ts";
import { JUNIT_OUTPUT, junitXml, type TestCase } from "../terminal/junit.ts";
import { showProgress } from "../terminal/progress.ts";
import type { Refusal } from "../terminal/usage-error.ts";
import { counted, plain } from "../terminal/words.ts";
import { type CommonFlags, exitCodeOf, gameOption, print } from "./command.ts";
import { jobsOption, timeoutOption } from "./process-options.ts";

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export interface SpreadFlags {
  readonly jobs: number;
  readonly shard?: Shard;
  readonly timeout: number;
}

export interface BatchFlags extends CommonFlags, SpreadFlags {
  readonly format: "text" | "github";
  readonly junit?: string;
}

interface FileResult {
  readonly file: string;
  readonly ok: boolean;
  readonly status: string;
}

export function withSpreadOptions(command: Command): Command {
  return command
    .addOption(jobsOption())
    .option("--shard <i/n>", "do only the i-th of n shares, for a CI matrix", parseShard)
    .addOption(timeoutOption());
}

export function withBatchOptions(command: Command): Command {
  return withSpreadOptions(command.argument("[files...]", "replays, or folders of them (default: the fixture folder)"))
    .addOption(
      new Option("--format <format>", "github adds an annotation for each failure")
        .choices(["text", "github"])
        .default("text")
        .conflicts("json"),
    )
    .option("--junit <file>", "also write the results as JUnit XML")
    .addOption(gameOption())
    .hook("preAction", async () => {
      const { junit } = command.opts<BatchFlags>();
      if (junit !== undefined) (await import("../files/write.ts")).checkOutput(junit, JUNIT_OUTPUT);
    });
}

export function poolOptionsOf({ jobs, timeout }: SpreadFlags): PoolOptions {
  return { jobs, timeoutSeconds: timeout };
}

export function shareOf<T>(items: readonly T[], { index, count }: Shard = { index: 1, count: 1 }): T[] {
  return items.filter((_, position) => position % count === index - 1);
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

export interface BatchReport<R> {
  readonly results: readonly R[];
  /** A heading, and then the details of a failure. */
  linesOf(result: R | Refusal): string[];
  readonly summary: string;
  /** Those that did not load fail the command. */
  readonly games: Games;
  /** Whether the results are of the whole fixture folder, so that a game with none of them has no fixture. */
  readonly isWholeFolder: boolean;
}

export async function printBatch<R extends FileResult>(
  name: string,
  flags: BatchFlags,
  report: BatchReport<R>,
): Promise<void> {
  const { linesOf, games } = report;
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
      .map((line) => stripVTControlCharacters(line).slice(2));
    return {
      name: result.file,
      failure: result.ok ? undefined : { tag: result.status === "refused" ? "error" : "failure", lines },
    };
  });
  const annotations = cases.flatMap(({ name: file, failure }) =>
    failure && flags.format === "github"
      ? [annotation({ file, title: `ticktape ${name}` }, failure.lines.join("\n"))]
      : [],
  );
  if (flags.junit !== undefined) {
    const { writeOutput } = await import("../files/write.ts");
    writeOutput(flags.junit, junitXml(`ticktape ${name}`, cases), JUNIT_OUTPUT);
  }
  print(flags, {
    exitCode: exitCodeOf(results),
    data: { results, withoutFixture },
    lines: [...annotations, ...results.flatMap(linesOf), summary],
  });
}

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give it as i/n, with i from 1 to n, such as 2/4.");
}

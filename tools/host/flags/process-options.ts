/** The flags of commands that run a game in other processes: which code, on how many cores and machines, and the report for CI. */

import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { JUNIT_OUTPUT } from "../files/junit.ts";
import type { OpenOptions } from "../project/games.ts";
import { DEFAULT_TIMEOUT_SECONDS, Runner, type RunnerOptions } from "../runner/runner.ts";
import { type CommonFlags, formatOption, gameOption, integer } from "./command.ts";

export interface ProcessFlags extends CommonFlags {
  readonly timeout: number;
}

/** The code and the runner that a command's flags ask for. */
export function openOptionsOf({ game, revision, timeout }: ProcessFlags, more?: RunnerOptions): OpenOptions {
  return { game, revision, runner: new Runner({ timeoutSeconds: timeout, ...more }) };
}

/** The revision that stands for each replay's own build. */
export const RECORDED = "recorded";

export function revisionOption(): Option {
  return new Option(
    "--revision <revision>",
    `run the code of this git revision; "${RECORDED}" is the replay's own build`,
  );
}

export function jobsOption(): Option {
  return new Option("--jobs <n>", "how many processes to use")
    .argParser(integer(1, 256))
    .default(availableParallelism(), "one per core");
}

export function timeoutOption(seconds = DEFAULT_TIMEOUT_SECONDS): Option {
  return new Option("--timeout <seconds>", "how long one system may run before it counts as a hang")
    .argParser(integer(1, 86_400))
    .default(seconds);
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export interface SpreadFlags extends ProcessFlags {
  readonly jobs: number;
  readonly shard?: Shard;
}

export interface BatchFlags extends SpreadFlags {
  readonly format: "text" | "github" | "markdown";
  readonly junit?: string;
}

export function withSpreadOptions(command: Command): Command {
  return command
    .addOption(jobsOption())
    .option("--shard <i/n>", "do only the i-th of n shares, for a CI matrix", parseShard)
    .addOption(timeoutOption());
}

export function withBatchOptions(command: Command): Command {
  return withSpreadOptions(command.argument("[files...]", "replays, or folders of them (default: the fixture folder)"))
    .addOption(formatOption("github", "markdown"))
    .option("--junit <file>", "also write the results as JUnit XML")
    .addOption(gameOption())
    .hook("preAction", () => {
      const { junit } = command.opts<BatchFlags>();
      // With no promise to wait for, the action begins at once.
      if (junit === undefined) return;
      return import("../files/write.ts").then(({ checkOutput }) => checkOutput(junit, JUNIT_OUTPUT));
    });
}

export function shareOf<T>(items: readonly T[], { index, count }: Shard = { index: 1, count: 1 }): T[] {
  return items.filter((_, position) => position % count === index - 1);
}

function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give it as i/n, with i from 1 to n, such as 2/4.");
}

/** The flags that spread files over cores and machines, and that choose a report for CI. */

import { type Command, InvalidArgumentError } from "commander";
import { JUNIT_OUTPUT } from "../files/junit.ts";
import { type CommonFlags, formatOption, gameOption } from "./command.ts";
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

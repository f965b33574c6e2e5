/** The options of every command that runs a game in other processes. */
import { availableParallelism } from "node:os";
import { Option } from "commander";
import type { OpenOptions } from "../project/games.ts";
import type { ProjectOptions } from "../project/project.ts";
import { DEFAULT_TIMEOUT_SECONDS, Runner, type RunnerOptions } from "../runner/runner.ts";
import { integer } from "./command.ts";

export interface ProcessFlags extends ProjectOptions {
  readonly timeout: number;
}

/** The game and the runner that a command's flags ask for. */
export function openOptionsOf({ game, timeout }: ProcessFlags, more?: RunnerOptions): OpenOptions {
  return { game, runner: new Runner({ timeoutSeconds: timeout, ...more }) };
}

/** The revision that stands for each replay's own build. */
export const RECORDED = "recorded";

export interface RevisionFlags {
  readonly revision?: string;
}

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

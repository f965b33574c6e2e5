/** The options of every command that runs a game in other processes. */
import { availableParallelism } from "node:os";
import { Option } from "commander";
import { DEFAULT_TIMEOUT_SECONDS, type ProcessOptions } from "../processes/game-process.ts";
import type { ProjectOptions } from "../project/project.ts";
import { integer } from "./command.ts";

export interface ProcessFlags extends ProjectOptions {
  readonly timeout: number;
}

/** What `openProject` and a game's process need of a command's flags. */
export function processOptionsOf({ game, timeout }: ProcessFlags): ProcessOptions & ProjectOptions {
  return { game, timeoutSeconds: timeout };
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

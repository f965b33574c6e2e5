/** The options of every command that runs a game in other processes. */
import { availableParallelism } from "node:os";
import { Option } from "commander";
import { DEFAULT_TIMEOUT_SECONDS } from "../processes/game-process.ts";
import { integer } from "./command.ts";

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

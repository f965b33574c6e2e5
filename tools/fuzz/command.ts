/** `ticktape fuzz` */

import { MAX_SEED } from "../../src/core/internal.ts";
import {
  type CommonFlags,
  flagsToRepeat,
  gameOption,
  integer,
  print,
  reportingCommand,
} from "../host/flags/command.ts";
import { jobsOption, timeoutOption } from "../host/flags/process-options.ts";
import { openProject } from "../host/project/games.ts";
import { Runner } from "../host/runner/runner.ts";
import { defaultFolder, FAILURES_FOLDER } from "../host/shrink/keep.ts";
import { fuzzGames } from "./fuzz-games.ts";
import { fuzzLines } from "./report.ts";

const DEFAULT_SECONDS = 20;
/** Shorter than elsewhere, so that a game that hangs still leaves the whole within half a minute. */
const TIMEOUT_SECONDS = 3;

interface Flags extends CommonFlags {
  readonly seconds?: number;
  readonly runs?: number;
  readonly seed: number;
  readonly ticks?: number;
  readonly jobs: number;
  readonly timeout: number;
  readonly out?: string;
}

export default reportingCommand("fuzz", "play generated input to find throws, NaNs and broken invariants")
  .option(
    "--seconds <n>",
    `how long to take, shrinking included (default: ${DEFAULT_SECONDS}, or no limit with --runs)`,
    integer(1, 604_800),
  )
  .option("--runs <n>", "do n runs of each level, for a result that repeats", integer(1))
  .option("--seed <n>", "what all the runs derive from", integer(0, MAX_SEED), 1)
  .option("--ticks <n>", "the length of every run (default: from 100 to 20,000)", integer(1, 1_000_000))
  .addOption(jobsOption())
  .addOption(timeoutOption(TIMEOUT_SECONDS))
  .option("--out <folder>", `where to write the replays (default: ${FAILURES_FOLDER})`)
  .addOption(gameOption())
  .action(async (flags: Flags) => {
    const { project, games } = await openProject({ game: flags.game, runner: new Runner({ quiet: true }) });
    const result = await fuzzGames(games.every(), {
      ...flags,
      seconds: flags.seconds ?? (flags.runs ? undefined : DEFAULT_SECONDS),
      out: flags.out ?? defaultFolder(project),
      runner: new Runner({ timeoutSeconds: flags.timeout, quiet: true }),
    });
    const exitCode = result.results.length > 0 ? 1 : 0;
    print(flags, { exitCode, data: result, lines: fuzzLines(result, flagsToRepeat(flags)) });
  });

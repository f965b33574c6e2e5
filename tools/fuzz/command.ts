/** `ticktape fuzz` */

import { MAX_SEED } from "../../src/core/internal.ts";
import { FAILURES_FOLDER } from "../host/files/names.ts";
import { checkOutput, writeOutput } from "../host/files/write.ts";
import { flagsToRepeat, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { jobsOption, type ProcessFlags, timeoutOption } from "../host/flags/process-options.ts";
import { pageOutput } from "../host/pages/report-page.ts";
import { openProject } from "../host/project/games.ts";
import { Runner } from "../host/runner/runner.ts";
import { defaultFolder } from "../host/shrink/keep.ts";
import { withSecondsShown } from "../host/terminal/progress.ts";
import { fuzzGames } from "./fuzz-games.ts";
import { fuzzHtml } from "./page.ts";
import { fuzzLines } from "./report.ts";

const DEFAULT_SECONDS = 20;
/** Shorter than elsewhere, so that a game that hangs still leaves the whole within half a minute. */
const TIMEOUT_SECONDS = 3;
const FUZZ_PAGE = pageOutput("fuzz", "a page from fuzz");

interface Flags extends ProcessFlags {
  readonly seconds?: number;
  readonly runs?: number;
  readonly seed: number;
  readonly ticks?: number;
  readonly jobs: number;
  readonly out?: string;
  readonly html?: string;
}

export default reportingCommand("fuzz", "explore the game to find throws, NaNs and broken invariants")
  .option(
    "--seconds <n>",
    `how long to take, shrinking included (default: ${DEFAULT_SECONDS}, or no limit with --runs)`,
    integer(1, 604_800),
  )
  .option("--runs <n>", "do n random runs of each level and a search to match, for a result that repeats", integer(1))
  .option("--seed <n>", "what all the runs derive from", integer(0, MAX_SEED), 1)
  .option("--ticks <n>", "the length of every random run (default: from 100 to 20,000)", integer(1, 1_000_000))
  .addOption(jobsOption())
  .addOption(timeoutOption(TIMEOUT_SECONDS))
  .option("--out <folder>", `where to write the replays (default: ${FAILURES_FOLDER})`)
  .option("--html <file>", "also write the report as one page, with a map of where the search has been")
  .addOption(gameOption())
  .action(async (flags: Flags) => {
    if (flags.html !== undefined) checkOutput(flags.html, FUZZ_PAGE);
    const { project, games } = await openProject({ game: flags.game, runner: new Runner({ quiet: true }) });
    const seconds = flags.seconds ?? (flags.runs ? undefined : DEFAULT_SECONDS);
    const options = {
      ...flags,
      seconds,
      fixtures: project.fixtures,
      out: flags.out ?? defaultFolder(project),
      runner: new Runner({ timeoutSeconds: flags.timeout, quiet: true }),
    };
    const { result, searches } = await withSecondsShown(seconds, () => fuzzGames(games.every(), options));
    if (flags.html !== undefined) writeOutput(flags.html, fuzzHtml(result, searches, flagsToRepeat(flags)), FUZZ_PAGE);
    const exitCode = result.results.length > 0 ? 1 : 0;
    print(flags, { exitCode, data: result, lines: fuzzLines(result, flagsToRepeat(flags)) });
  });

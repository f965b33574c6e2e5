/** `ticktape audit` */

import { ENGINE_NAMES, type EngineName } from "../host/engines/engine.ts";
import { findReplays, HOW_TO_RECORD } from "../host/files/find-replays.ts";
import { flagsToRepeat, integer, reportingCommand, someOf } from "../host/flags/command.ts";
import { type BatchFlags, openOptionsOf, revisionOption, withBatchOptions } from "../host/flags/process-options.ts";
import { printBatch, runBatch } from "../host/flags/run-batch.ts";
import { CONFIG_FILE, configIn } from "../host/project/config-file.ts";
import { Games, openProject, readProject } from "../host/project/games.ts";
import type { Project } from "../host/project/project.ts";
import { ChosenRevision } from "../host/revisions/chosen-revision.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { shownPath } from "../host/terminal/words.ts";
import { type AuditJob, fileJob, seedJobs } from "./audit-files.ts";
import type { UnneededWaivers } from "./finding.ts";
import { auditLines, auditSummary } from "./report.ts";
import { Waivers } from "./waivers.ts";

interface Flags extends BatchFlags {
  readonly seeds?: number;
  readonly ticks?: number;
  readonly engines?: readonly EngineName[];
}

export default withBatchOptions(
  reportingCommand("audit", "prove a game deterministic by running it, and name the cause if it is not"),
)
  .option(
    "--seeds <n>",
    "audit n runs of generated input per game, and at least one per level; fixtures are then audited only if named",
    integer(1, 100_000),
  )
  .option("--ticks <n>", "the length of each generated run (default: 30 s of game time)", integer(1, 1_000_000))
  .option("--engines <list>", `also replay in these: ${ENGINE_NAMES.join(",")}`, someOf(ENGINE_NAMES))
  .addOption(revisionOption().conflicts("seeds"))
  .action(async (paths: string[], flags: Flags) => {
    if (flags.ticks && !flags.seeds)
      throw new UsageError("--ticks is the length of a generated run, so it needs --seeds");
    // A game's log would be repeated by every run.
    const options = openOptionsOf(flags, { quiet: true, jobs: flags.jobs });
    const { project, games } =
      flags.revision === undefined
        ? await openProject(options)
        : { project: await readProject(options), games: new Games([], []) };
    using revision = flags.revision === undefined ? undefined : new ChosenRevision(flags.revision, project, options);
    const waivers = new Waivers(project.config.audit?.waivers);
    if (!flags.game && !revision) waivers.expectGames(games);
    const jobs = revision
      ? findReplays(paths, project.fixtures).map((file) => fileJob(file, revision))
      : jobsFor(project, games, paths, flags);
    const browsers = { browsers: project.config.browsers, root: project.root };
    const engines = flags.engines
      ? await (await import("../host/engines/open-engines.ts")).openEngines(flags.engines, browsers)
      : [];
    try {
      const results = await runBatch(jobs, flags, (job) => job({ runner: options.runner, engines, waivers, browsers }));
      const isWholeFolder = paths.length === 0 && !flags.seeds;
      const isComplete = isWholeFolder && !flags.shard && results.every(({ status }) => status !== "refused");
      await printBatch("audit", flags, {
        // Old code cannot tell which waivers today's needs.
        results: [...results, ...(revision ? [] : unneededIn(project, waivers, isComplete))],
        linesOf: (result) => auditLines(result, flagsToRepeat(flags)),
        summary: auditSummary(results),
        games,
        isWholeFolder,
      });
    } finally {
      await Promise.all(engines.map((engine) => engine.close()));
    }
  });

function unneededIn({ root }: Project, waivers: Waivers, isComplete: boolean): UnneededWaivers[] {
  const unneeded = waivers.unneeded();
  if (unneeded.length === 0) return [];
  const file = shownPath(configIn(root) ?? CONFIG_FILE);
  return [{ kind: "waivers", file, ok: !isComplete, status: isComplete ? "failed" : "passed", unneeded }];
}

function jobsFor(project: Project, games: Games, paths: readonly string[], { seeds, ticks }: Flags): AuditJob[] {
  const hint = `${HOW_TO_RECORD}; or audit generated input with --seeds 5`;
  const files = seeds && paths.length === 0 ? [] : findReplays(paths, project.fixtures, hint);
  return [...files.map((file) => fileJob(file, games)), ...(seeds ? seedJobs(games, seeds, ticks) : [])];
}

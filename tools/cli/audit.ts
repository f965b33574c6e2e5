/** `ticktape audit` */

import { InvalidArgumentError } from "commander";
import { type AuditJob, fileJob, seedJobs } from "../audit/audit-files.ts";
import { Auditor } from "../audit/auditor.ts";
import { ENGINE_NAMES, type Engine, type EngineName } from "../engines/engine.ts";
import { findReplays } from "../files/find-replays.ts";
import { type Games, openProject } from "../project/games.ts";
import type { Project } from "../project/project.ts";
import { auditLines, auditSummary } from "../report/audit-report.ts";
import { UsageError } from "../usage-error.ts";
import { type BatchFlags, poolOptionsOf, printBatch, runBatch, withBatchOptions } from "./batch.ts";
import { flagsToRepeat, integer, reportingCommand } from "./command.ts";
import { processOptionsOf } from "./process-options.ts";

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
    "audit n runs of generated input per game; fixtures are then audited only if named",
    integer(1, 100_000),
  )
  .option("--ticks <n>", "the length of each generated run (default: 30 s of game time)", integer(1, 1_000_000))
  .option("--engines <list>", `also replay in these: ${ENGINE_NAMES.join(",")}`, parseEngines)
  .action(async (paths: string[], flags: Flags) => {
    if (flags.ticks && !flags.seeds)
      throw new UsageError("--ticks is the length of a generated run, so it needs --seeds");
    const { project, games } = await openProject({ ...processOptionsOf(flags), quiet: true });
    const jobs = jobsFor(project, games, paths, flags);
    const engines = await enginesFor(project, flags);
    try {
      const auditor = new Auditor(poolOptionsOf(flags), engines);
      const results = await runBatch(jobs, flags, (job) => job(auditor));
      await printBatch("audit", flags, {
        results,
        linesOf: (result) => auditLines(result, flagsToRepeat(flags)),
        summary: auditSummary(results),
        games,
        isWholeFolder: paths.length === 0 && !flags.seeds,
      });
    } finally {
      await Promise.all(engines.map((engine) => engine.close()));
    }
  });

function jobsFor(project: Project, games: Games, paths: readonly string[], { seeds, ticks }: Flags): AuditJob[] {
  const hint = "ticktape record, or audit generated input with --seeds 5";
  const files = seeds && paths.length === 0 ? [] : findReplays(paths, project.fixtures, hint);
  return [...files.map((file) => fileJob(file, games)), ...(seeds ? seedJobs(games, seeds, ticks) : [])];
}

async function enginesFor({ root, config }: Project, { engines, timeout }: Flags): Promise<Engine[]> {
  if (!engines) return [];
  const { openEngines } = await import("../engines/open-engines.ts");
  return openEngines(engines, { browsers: config.browsers, root, timeoutSeconds: timeout });
}

function parseEngines(list: string): EngineName[] {
  const names = list.split(",").map((name) => name.trim());
  const unknown = names.find((name) => !ENGINE_NAMES.includes(name as EngineName));
  if (unknown !== undefined) throw new InvalidArgumentError(`"${unknown}" is not one of ${ENGINE_NAMES.join(", ")}.`);
  return ENGINE_NAMES.filter((name) => names.includes(name));
}

/** Verifies the files that a command line names, and prints the report. */

import { findReplays } from "../host/files/find-replays.ts";
import { flagsToRepeat } from "../host/flags/command.ts";
import { type BatchFlags, openOptionsOf } from "../host/flags/process-options.ts";
import { type Appendix, printBatch, runBatch } from "../host/flags/run-batch.ts";
import { type GameSource, Games, LoadingGames, readProject } from "../host/project/games.ts";
import { withoutPages } from "../host/project/not-on-pages.ts";
import type { Project } from "../host/project/project.ts";
import type { Runner } from "../host/runner/runner.ts";
import { type Reported, summaryLine, verifyLines } from "../host/verify/report.ts";
import { verifyFile } from "../host/verify/verifier.ts";
import { needsCause, type RunResult } from "../host/verify/verify-file.ts";
import type { CoverageFlags } from "./measure-coverage.ts";

export async function verifyBatch(
  paths: readonly string[],
  flags: BatchFlags & CoverageFlags,
  runner: Runner,
): Promise<void> {
  using forProject = runner.with({ keepsRealms: true });
  const project = await readProject({ game: flags.game, runner: forProject });
  async function verifyAll(games: GameSource): Promise<Reported[]> {
    return await runBatch(findReplays(paths, project.fixtures), flags, (file) => verifyFile(runner, file, games));
  }
  function report(results: readonly Reported[], games: Games, appendix?: Appendix): Promise<void> {
    return printBatch("verify", flags, {
      results,
      linesOf: (result) => verifyLines(result, flagsToRepeat(flags), project.fixtures),
      summary: summaryLine(results),
      games,
      isWholeFolder: paths.length === 0,
      appendix,
    });
  }

  if (flags.revision === undefined) {
    const measuring = flags.coverage ? await import("./measure-coverage.ts") : undefined;
    measuring?.checkLcovFile(flags);
    if (measuring) withoutPages("coverage", project.games);
    const loading = new LoadingGames(project, forProject);
    // What is wrong with the games is reported ahead of what is wrong with the files.
    const results = await verifyAll(loading).finally(() => loading.all);
    const games = await loading.all;
    const others = paths.length > 0 ? games.neverNamed() : [];
    const covered = games.loaded.filter(({ id }) => !others.includes(id));
    const coverage = await measuring?.measureCoverage({ results, games: covered }, runner, flags);
    return await report(await withCauses(results, project, games, flags), games, coverage);
  }
  const { ChosenRevision } = await import("../host/revisions/chosen-revision.ts");
  using revision = new ChosenRevision(flags.revision, project, openOptionsOf(flags));
  await report(await verifyAll(revision), new Games([], []));
}

/** What reads git's history is loaded only after a failure. */
async function withCauses(
  results: Reported[],
  { root }: Project,
  games: Games,
  flags: BatchFlags,
): Promise<Reported[]> {
  const failures = results.filter((result): result is RunResult => "recorded" in result && needsCause(result));
  if (failures.length === 0) return results;
  const { findCauses } = await import("../host/verify/find-causes.ts");
  const explained = await findCauses(failures, root, games, openOptionsOf(flags));
  const byFile = new Map(explained.map((result) => [result.file, result]));
  return results.map((result) => byFile.get(result.file) ?? result);
}

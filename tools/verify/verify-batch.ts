/** Verifies the files that a command line names, and prints the report. */

import { findReplays } from "../host/files/find-replays.ts";
import { type BatchFlags, shareOf } from "../host/flags/batch.ts";
import { flagsToRepeat } from "../host/flags/command.ts";
import { processOptionsOf, type RevisionFlags } from "../host/flags/process-options.ts";
import { printBatch, runBatch } from "../host/flags/run-batch.ts";
import type { GameProcess } from "../host/processes/game-process.ts";
import { Games, readProject, startOpening } from "../host/project/games.ts";
import type { Project } from "../host/project/project.ts";
import { needsCause } from "./cause.ts";
import { type Reported, summaryLine, verifyLines } from "./report.ts";
import { Verifier } from "./verifier.ts";
import type { RunResult } from "./verify-file.ts";
import { verifyRevision } from "./verify-revision.ts";

interface Started {
  readonly forProject: GameProcess;
  readonly forReplay: GameProcess;
}

export async function verifyBatch(
  paths: readonly string[],
  flags: BatchFlags & RevisionFlags,
  started: Started,
): Promise<void> {
  using verifier = new Verifier(processOptionsOf(flags), started.forReplay);
  async function verifyAll({ fixtures }: Project, verify: (file: string) => Promise<Reported>): Promise<Reported[]> {
    const files = findReplays(paths, fixtures);
    verifier.expect(shareOf(files, flags.shard).length);
    return await runBatch(files, flags, verify);
  }
  function report(results: readonly Reported[], games: Games, { fixtures }: Project): Promise<void> {
    return printBatch("verify", flags, {
      results,
      linesOf: (result) => verifyLines(result, flagsToRepeat(flags), fixtures),
      summary: summaryLine(results),
      games,
      isWholeFolder: paths.length === 0,
    });
  }

  const options = processOptionsOf(flags);
  if (flags.revision === undefined) {
    const { project, loading } = await startOpening(options, started.forProject);
    // What is wrong with the games is reported ahead of what is wrong with the files.
    const results = await verifyAll(project, (file) => verifier.verifyFile(file, loading)).finally(() => loading.all);
    const games = await loading.all;
    return await report(await withCauses(results, project, games, flags), games, project);
  }
  const { ChosenRevision } = await import("../diff/chosen-revision.ts");
  const project = await readProject(options);
  using revision = new ChosenRevision(flags.revision, project, options);
  await report(
    await verifyAll(project, (file) => verifyRevision(file, revision, verifier)),
    new Games([], []),
    project,
  );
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
  const { findCauses } = await import("./find-causes.ts");
  const explained = await findCauses(failures, root, games, processOptionsOf(flags));
  const byFile = new Map(explained.map((result) => [result.file, result]));
  return results.map((result) => byFile.get(result.file) ?? result);
}

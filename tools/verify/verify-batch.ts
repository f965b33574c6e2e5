/** Verifies the files that a command line names, and prints the report. */
import { findReplays } from "../host/files/find-replays.ts";
import { type BatchFlags, shareOf } from "../host/flags/batch.ts";
import { flagsToRepeat } from "../host/flags/command.ts";
import { processOptionsOf } from "../host/flags/process-options.ts";
import { printBatch, runBatch } from "../host/flags/run-batch.ts";
import type { GameProcess } from "../host/processes/game-process.ts";
import { openProject } from "../host/project/games.ts";
import { summaryLine, verifyLines } from "./report.ts";
import { Verifier } from "./verifier.ts";

export async function verifyBatch(
  paths: readonly string[],
  flags: BatchFlags,
  started: { readonly forProject: GameProcess; readonly forReplay: GameProcess },
): Promise<void> {
  const options = processOptionsOf(flags);
  using verifier = new Verifier(options, started.forReplay);
  const { project, games } = await openProject(options, started.forProject);
  const files = findReplays(paths, project.fixtures);
  verifier.expect(shareOf(files, flags.shard).length);
  const results = await runBatch(files, flags, (file) => verifier.verifyFile(file, games));
  await printBatch("verify", flags, {
    results,
    linesOf: (result) => verifyLines(result, flagsToRepeat(flags)),
    summary: summaryLine(results),
    games,
    isWholeFolder: paths.length === 0,
  });
}

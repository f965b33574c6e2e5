/** `ticktape verify` */
import { findReplays } from "../host/files/find-replays.ts";
import { type BatchFlags, printBatch, runBatch, shareOf, withBatchOptions } from "../host/flags/batch.ts";
import { flagsToRepeat, reportingCommand } from "../host/flags/command.ts";
import { processOptionsOf } from "../host/flags/process-options.ts";
import { openProject } from "../host/project/games.ts";
import { summaryLine, verifyLines } from "./report.ts";
import { Verifier } from "./verifier.ts";

export default withBatchOptions(reportingCommand("verify", "replay fixtures and compare every tick")).action(
  async (paths: string[], flags: BatchFlags) => {
    const options = processOptionsOf(flags);
    using verifier = new Verifier(options);
    const { project, games } = await openProject(options);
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
  },
);

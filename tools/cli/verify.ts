/** `ticktape verify` */
import { findReplays } from "../files/find-replays.ts";
import { openProject } from "../project/games.ts";
import { Verifier } from "../replays/verifier.ts";
import { summaryLine, verifyLines } from "../report/verify-report.ts";
import { type BatchFlags, printBatch, runBatch, shareOf, withBatchOptions } from "./batch.ts";
import { flagsToRepeat, reportingCommand } from "./command.ts";
import { processOptionsOf } from "./process-options.ts";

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

/** `ticktape verify` */
import { Pool } from "../processes/pool.ts";
import { verifyInPool } from "../replays/verify-in-pool.ts";
import { summaryLine, verifyLines } from "../report/verify-report.ts";
import { type BatchFlags, poolOptionsOf, printBatch, runBatch, withBatchOptions } from "./batch.ts";
import { flagsToRepeat, reportingCommand } from "./command.ts";

export default withBatchOptions(reportingCommand("verify", "replay fixtures and compare every tick")).action(
  async (paths: string[], flags: BatchFlags) => {
    using pool = new Pool(poolOptionsOf(flags));
    pool.prepare("verify");
    // Imported only now, so that this process and the game's load side by side.
    const { loadProject } = await import("../project/project.ts");
    const { findReplays } = await import("../files/find-replays.ts");
    const project = await loadProject(flags);
    const files = findReplays(paths, project.fixtures);
    const results = await runBatch(files, flags, (file) => verifyInPool(pool, project, file));
    await printBatch(
      "verify",
      flags,
      results,
      (result) => verifyLines(result, flagsToRepeat(flags)),
      summaryLine(results),
    );
  },
);

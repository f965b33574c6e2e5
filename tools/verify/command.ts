/** `ticktape verify`. Nothing that this file imports loads the engine, so its two processes load while this one does. */
import { type BatchFlags, withBatchOptions } from "../host/flags/batch.ts";
import { reportingCommand } from "../host/flags/command.ts";
import { openOptionsOf, type RevisionFlags, revisionOption } from "../host/flags/process-options.ts";

export default withBatchOptions(reportingCommand("verify", "replay fixtures and compare every tick"))
  .addOption(revisionOption())
  .action(async (paths: string[], flags: BatchFlags & RevisionFlags) => {
    const { runner } = openOptionsOf(flags);
    using forProject = runner
      .with({ keepsRealms: true })
      .prepare(new URL("../host/project/config-task.ts", import.meta.url));
    using forReplays = runner.prepare(new URL("../host/verify/verify-task.ts", import.meta.url));
    const { verifyBatch } = await import("./verify-batch.ts");
    await verifyBatch(paths, flags, { forProject, forReplays });
  });

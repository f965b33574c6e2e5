/** `ticktape verify`. Nothing that this file imports loads the engine, so its two processes load while this one does. */
import { type BatchFlags, withBatchOptions } from "../host/flags/batch.ts";
import { reportingCommand } from "../host/flags/command.ts";
import { processOptionsOf, type RevisionFlags, revisionOption } from "../host/flags/process-options.ts";
import { GameProcess } from "../host/processes/game-process.ts";

export default withBatchOptions(reportingCommand("verify", "replay fixtures and compare every tick"))
  .addOption(revisionOption())
  .action(async (paths: string[], flags: BatchFlags & RevisionFlags) => {
    const options = processOptionsOf(flags);
    using forProject = GameProcess.preparedFor(
      { url: new URL("../host/project/config-task.ts", import.meta.url).href },
      options,
    );
    using forReplay = GameProcess.preparedFor({ url: new URL("./verify-task.ts", import.meta.url).href }, options);
    const { verifyBatch } = await import("./verify-batch.ts");
    await verifyBatch(paths, flags, { forProject, forReplay });
  });

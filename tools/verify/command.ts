/** `ticktape verify`. Nothing that this file imports loads the engine, so its two processes load while this one does. */
import { Option } from "commander";
import { reportingCommand } from "../host/flags/command.ts";
import { type BatchFlags, openOptionsOf, revisionOption, withBatchOptions } from "../host/flags/process-options.ts";
import { configTask } from "../host/project/project-tasks.ts";
import { NO_GAME } from "../host/runner/runner.ts";
import type { CoverageFlags } from "./measure-coverage.ts";

export default withBatchOptions(reportingCommand("verify", "replay fixtures and compare every tick"))
  .addOption(revisionOption())
  .addOption(
    new Option(
      "--coverage",
      "also report the code, actions, levels and enum options that no fixture reaches",
    ).conflicts("revision"),
  )
  .addOption(
    new Option("--lcov <file>", "as --coverage, and write an lcov file")
      .implies({ coverage: true })
      .conflicts("revision"),
  )
  .action(async (paths: string[], flags: BatchFlags & CoverageFlags) => {
    const { runner } = openOptionsOf(flags);
    using forProject = runner.with({ keepsRealms: true });
    const config = forProject.call(configTask, NO_GAME, undefined);
    // It is waited for later, and may fail before then.
    config.catch(() => {});
    using forReplays = runner.prepare(new URL("../host/verify/verify-task.ts", import.meta.url));
    const { verifyBatch } = await import("./verify-batch.ts");
    await verifyBatch(paths, flags, { config, forProject, forReplays });
  });

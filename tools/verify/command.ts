/** `ticktape verify`. Nothing that this file imports loads the engine, so the first replay's process loads while this one does. */
import { Option } from "commander";
import { reportingCommand } from "../host/flags/command.ts";
import { type BatchFlags, openOptionsOf, revisionOption, withBatchOptions } from "../host/flags/process-options.ts";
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
    using runner = openOptionsOf(flags).runner.prepare(new URL("../host/verify/verify-task.ts", import.meta.url));
    const { verifyBatch } = await import("./verify-batch.ts");
    await verifyBatch(paths, flags, runner);
  });

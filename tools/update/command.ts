/** `ticktape update` */
import { Option } from "commander";
import type { PolicySettings } from "../../src/bots/internal.ts";
import { findReplays } from "../host/files/find-replays.ts";
import type { SpreadFlags } from "../host/flags/batch.ts";
import {
  type CommonFlags,
  exitCodeOf,
  flagsToRepeat,
  formatOption,
  gameOption,
  print,
  reportingCommand,
} from "../host/flags/command.ts";
import { refusePolicyOptions, withPolicyOptions } from "../host/flags/policy-flags.ts";
import { jobsOption, openOptionsOf, timeoutOption } from "../host/flags/process-options.ts";
import { runBatch } from "../host/flags/run-batch.ts";
import { openProject } from "../host/project/games.ts";
import { updateLines, updateMarkdown } from "./report.ts";
import { updateFile } from "./update-file.ts";

interface Flags extends CommonFlags, SpreadFlags, PolicySettings {
  readonly repair?: boolean;
  readonly force?: boolean;
  readonly refactor?: boolean;
}

const command = reportingCommand("update", "accept an intended change, if each run still ends as recorded")
  .argument("[files...]", "replays, or folders of them (default: the fixture folder)")
  .addOption(
    new Option("--refactor", "accept only runs that play the same, under whatever names").conflicts([
      "force",
      "repair",
    ]),
  )
  .option("--force", "also accept a run that now ends differently, or in under half the time")
  .addOption(new Option("--repair", "let a bot finish a winning run that no longer wins").conflicts("force"))
  .addOption(formatOption("markdown"))
  .addOption(jobsOption())
  .addOption(timeoutOption())
  .addOption(gameOption());

export default withPolicyOptions(command).action(async (paths: string[], flags: Flags) => {
  if (!flags.repair) refusePolicyOptions(command, "--repair");
  const options = {
    ...openOptionsOf(flags),
    force: flags.force,
    refactor: flags.refactor,
    repair: flags.repair ? flags : undefined,
  };
  const { project, games } = await openProject(options);
  const files = findReplays(paths, project.fixtures);
  const results = [
    ...games.failures,
    ...(await runBatch(files, flags, (file) => updateFile(file, games, { ...options, root: project.root }))),
  ];
  const lines = results.flatMap((result) => updateLines(result, flagsToRepeat(flags)));
  const markdown = updateMarkdown(results, flagsToRepeat(flags));
  print(flags, { exitCode: exitCodeOf(results), data: { results }, lines, markdown });
});

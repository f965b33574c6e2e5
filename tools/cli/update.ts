/** `ticktape update` */
import { Option } from "commander";
import type { PolicySettings } from "../../src/bots/built-in.ts";
import { findReplays } from "../files/find-replays.ts";
import { openProject } from "../project/games.ts";
import { updateFile } from "../replays/update-file.ts";
import { Verifier } from "../replays/verifier.ts";
import { updateLines } from "../report/update-report.ts";
import { runBatch, type SpreadFlags } from "./batch.ts";
import { type CommonFlags, exitCodeOf, flagsToRepeat, gameOption, print, reportingCommand } from "./command.ts";
import { refusePolicyOptions, withPolicyOptions } from "./policy-flags.ts";
import { jobsOption, processOptionsOf, timeoutOption } from "./process-options.ts";

interface Flags extends CommonFlags, SpreadFlags, PolicySettings {
  readonly repair?: boolean;
  readonly force?: boolean;
}

const command = reportingCommand("update", "accept an intended change, if each run still ends as recorded")
  .argument("[files...]", "replays, or folders of them (default: the fixture folder)")
  .option("--force", "also accept a run that now ends differently, or in under half the time")
  .addOption(new Option("--repair", "let a bot finish a winning run that no longer wins").conflicts("force"))
  .addOption(jobsOption())
  .addOption(timeoutOption())
  .addOption(gameOption());

export default withPolicyOptions(command).action(async (paths: string[], flags: Flags) => {
  if (!flags.repair) refusePolicyOptions(command, "--repair");
  const options = { ...processOptionsOf(flags), force: flags.force, repair: flags.repair ? flags : undefined };
  using verifier = new Verifier(options);
  const { project, games } = await openProject(options);
  const files = findReplays(paths, project.fixtures);
  verifier.expect(files.length);
  const results = [
    ...games.failures,
    ...(await runBatch(files, flags, (file) => updateFile(file, games, verifier, options))),
  ];
  const lines = results.flatMap((result) => updateLines(result, flagsToRepeat(flags)));
  print(flags, { exitCode: exitCodeOf(results), data: { results }, lines });
});

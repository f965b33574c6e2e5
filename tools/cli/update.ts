/** `ticktape update` */
import { Option } from "commander";
import type { PolicySettings } from "../../src/bots/built-in.ts";
import { findReplays } from "../files/find-replays.ts";
import { loadGames } from "../project/games.ts";
import { loadProject } from "../project/project.ts";
import { type UpdateResult, updateFile } from "../replays/update-file.ts";
import { updateLines } from "../report/update-report.ts";
import { type CommonFlags, exitCodeOf, flagsToRepeat, gameOption, print, reportingCommand } from "./command.ts";
import { refusePolicyOptions, withPolicyOptions } from "./policy-flags.ts";

interface Flags extends CommonFlags, PolicySettings {
  readonly repair?: boolean;
  readonly force?: boolean;
}

const command = reportingCommand("update", "accept an intended change, if each run still ends as recorded")
  .argument("[files...]", "replays, or folders of them (default: the fixture folder)")
  .option("--force", "also accept a run that now ends differently")
  .addOption(new Option("--repair", "let a bot finish a winning run that no longer wins").conflicts("force"))
  .addOption(gameOption());

export default withPolicyOptions(command).action(async (paths: string[], flags: Flags) => {
  if (!flags.repair) refusePolicyOptions(command, "--repair");
  const project = await loadProject(flags);
  const files = findReplays(paths, project.fixtures);
  const games = await loadGames(project);
  const results: UpdateResult[] = [];
  const options = { force: flags.force, repair: flags.repair ? flags : undefined };
  for (const file of files) results.push(await updateFile(file, (id) => games.withId(id).game, options));
  const lines = results.flatMap((result) => updateLines(result, flagsToRepeat(flags)));
  print(flags, { exitCode: exitCodeOf(results), data: { results }, lines });
});

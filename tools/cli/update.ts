/** `ticktape update` */
import { loadGames } from "../project/games.ts";
import { loadProject } from "../project/project.ts";
import { findReplays } from "../replays/files.ts";
import { type UpdateResult, updateFile } from "../replays/update-file.ts";
import { exitCodeOf } from "../replays/verify-file.ts";
import { updateLines } from "../report/update-report.ts";
import { type CommonFlags, flagsToRepeat, gameOption, print, reportingCommand } from "./command.ts";

interface Flags extends CommonFlags {
  readonly force?: boolean;
}

export default reportingCommand("update", "accept an intended change, if each run still ends as recorded")
  .argument("[files...]", "replays, or folders of them (default: the fixture folder)")
  .option("--force", "also accept a run that now ends differently")
  .addOption(gameOption())
  .action(async (paths: string[], flags: Flags) => {
    const project = await loadProject(flags);
    const files = findReplays(paths, project.fixtures);
    const games = await loadGames(project);
    const results: UpdateResult[] = [];
    for (const file of files) results.push(await updateFile(file, (id) => games.withId(id).game, flags.force === true));
    const lines = results.flatMap((result) => updateLines(result, flagsToRepeat(flags)));
    print(flags, { exitCode: exitCodeOf(results), data: { results }, lines });
  });

/** `ticktape verify` */
import { loadGames } from "../project/games.ts";
import { loadProject } from "../project/project.ts";
import { findReplays } from "../replays/files.ts";
import { exitCodeOf, verifyFile } from "../replays/verify-file.ts";
import { summaryLine, verifyLines } from "../report/verify-report.ts";
import { type CommonFlags, flagsToRepeat, gameOption, print, reportingCommand } from "./command.ts";

export default reportingCommand("verify", "replay fixtures and compare every tick")
  .argument("[files...]", "replays, or folders of them (default: the fixture folder)")
  .addOption(gameOption())
  .action(async (paths: string[], flags: CommonFlags) => {
    const project = await loadProject(flags);
    const files = findReplays(paths, project.fixtures);
    const games = await loadGames(project);
    const results = files.map((file) => verifyFile(file, (id) => games.withId(id).game));
    const lines = [...results.flatMap((result) => verifyLines(result, flagsToRepeat(flags))), summaryLine(results)];
    print(flags, { exitCode: exitCodeOf(results), data: { results }, lines });
  });

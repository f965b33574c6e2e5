/** `ticktape inspect` */
import { loadGames } from "../project/games.ts";
import { loadProject } from "../project/project.ts";
import { inspectFile } from "../replays/inspect-file.ts";
import { inspectLines } from "../report/inspect-report.ts";
import { shownPath } from "../report/words.ts";
import { type CommonFlags, gameOption, integer, print, reportingCommand } from "./command.ts";

interface Flags extends CommonFlags {
  readonly at?: number;
}

export default reportingCommand("inspect", "show the header of a replay or a save, and its state and events at a tick")
  .argument("<file>", "a replay or a save")
  .option("--at <tick>", "run the replay to this tick and show the state there", integer(0))
  .addOption(gameOption())
  .action(async (file: string, flags: Flags) => {
    const inspection = await inspectFile(shownPath(file), flags.at, async (id) => {
      const games = await loadGames(await loadProject(flags));
      return games.withId(id).game;
    });
    print(flags, { exitCode: 0, data: inspection, lines: inspectLines(inspection) });
  });

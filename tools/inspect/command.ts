/** `ticktape inspect` */

import { Option } from "commander";
import { gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { openOptionsOf, type ProcessFlags, revisionOption, timeoutOption } from "../host/flags/process-options.ts";
import { shownPath } from "../host/terminal/words.ts";
import { verifyLines } from "../host/verify/report.ts";
import { inspectFile } from "./inspect-file.ts";
import type { QuestionFlags } from "./questions.ts";
import { inspectLines } from "./report.ts";

export default reportingCommand("inspect", "show the header of a replay or a save, and its state and events at a tick")
  .argument("<file>", "a replay or a save")
  .option("--at <tick>", "run the replay to this tick and show the state there", integer(0))
  .option("--history [path]", "list each write to a path, such as Health.hp, Map.tiles[3,4] or rng.loot, with its line")
  .option("--entity <entity>", "with --history: only this entity, by its number or name; with no path, all of it")
  .option("--profile", "show the time of each system, and the slowest ticks")
  .addOption(
    new Option("--cpuprofile <file>", "also write a profile for Chrome's DevTools or VS Code").implies({
      profile: true,
    }),
  )
  .addOption(new Option("--debug", "with --at: wait for a debugger, and pause in that tick").conflicts("json"))
  .option("--system <name>", "with --debug: the system to pause in (default: the tick's first)")
  .option(
    "--port <number>",
    "with --debug: the port on loopback, for an address that stays the same",
    integer(1, 65_535),
  )
  .option("--from <tick>", "the first tick to ask about (default: the replay's)", integer(0))
  .option("--to <tick>", "the last tick to ask about (default: the replay's)", integer(0))
  .addOption(revisionOption())
  .addOption(timeoutOption())
  .addOption(gameOption())
  .action(async (file: string, flags: ProcessFlags & QuestionFlags) => {
    const inspection = await inspectFile(shownPath(file), flags, openOptionsOf(flags));
    if ("status" in inspection) return print(flags, { exitCode: 1, data: inspection, lines: verifyLines(inspection) });
    print(flags, { exitCode: 0, data: inspection, lines: inspectLines(inspection) });
  });

/** `ticktape view` */
import { checkOutputFolder } from "../host/files/write.ts";
import { type CommonFlags, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { openProject } from "../host/project/games.ts";
import { shownPath } from "../host/terminal/words.ts";
import { exportSite } from "./export-site.ts";
import { buildSite, serveSite } from "./site.ts";

interface Flags extends CommonFlags {
  readonly port?: number;
  readonly export?: string;
}

const view = reportingCommand("view", "step through a replay in the browser");

export default view
  .argument("<file>", "a replay")
  .option("--port <number>", "the port on loopback (default: any free one)", integer(0, 65535))
  .addOption(view.createOption("--export <dir>", "write the viewer as static files instead").conflicts("port"))
  .addOption(gameOption())
  .action(async (path: string, flags: Flags) => {
    const file = shownPath(path);
    if (flags.export !== undefined) checkOutputFolder(flags.export);
    const { project, games } = await openProject(flags);
    const site = await buildSite(file, games, flags.export !== undefined);
    if (flags.export === undefined) {
      const url = serveSite(site, project, flags.port ?? 0);
      print(flags, { exitCode: 0, data: { file, url }, lines: [`viewing at ${url}`, "Ctrl+C stops it"] });
    } else {
      const files = await exportSite(site, project, flags.export);
      const dir = shownPath(flags.export);
      const lines = [`wrote ${files.length} files; open ${dir}/index.html, or host the folder`];
      print(flags, { exitCode: 0, data: { file, dir, files }, lines });
    }
  });

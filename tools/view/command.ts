/** `ticktape view` */

import { aboutFile, readReplayFile } from "../host/files/read.ts";
import { checkOutputFolder } from "../host/files/write.ts";
import { type CommonFlags, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { type RevisionFlags, revisionOption } from "../host/flags/process-options.ts";
import { type OpenOptions, openProject, readProject } from "../host/project/games.ts";
import type { Project } from "../host/project/project.ts";
import { ChosenRevision } from "../host/revisions/chosen-revision.ts";
import { type PackageReport, packageLines } from "../host/revisions/package-report.ts";
import { Runner } from "../host/runner/runner.ts";
import { shownPath } from "../host/terminal/words.ts";
import { explain } from "./explain.ts";
import { exportSite } from "./export-site.ts";
import { buildSite, type Site, serveSite } from "./site.ts";

interface Flags extends CommonFlags, RevisionFlags {
  readonly port?: number;
  readonly export?: string;
}

interface Built {
  readonly project: Project;
  readonly site: Site;
  readonly packages?: PackageReport;
}

const view = reportingCommand("view", "step through a replay in the browser");

export default view
  .argument("<file>", "a replay")
  .option("--port <number>", "the port on loopback (default: any free one)", integer(0, 65535))
  .addOption(view.createOption("--export <dir>", "write the viewer as static files instead").conflicts("port"))
  .addOption(revisionOption())
  .addOption(gameOption())
  .action(async (path: string, flags: Flags) => {
    const file = shownPath(path);
    if (flags.export !== undefined) checkOutputFolder(flags.export);
    using held = new DisposableStack();
    const { project, site, packages } = await siteFor(file, flags, held);
    if (flags.export === undefined) {
      const url = serveSite(site, project, flags.port ?? 0);
      // The server reads a revision's public folder, so those files stay until the signal that ends it.
      held.move();
      print(flags, {
        exitCode: 0,
        data: { file, url, packages },
        lines: [...packageLines(packages), `viewing at ${url}`, "Ctrl+C stops it"],
      });
    } else {
      const files = await exportSite(site, project, flags.export);
      const dir = shownPath(flags.export);
      const lines = [
        ...packageLines(packages),
        `wrote ${files.length} files; open ${dir}/index.html, or host the folder`,
      ];
      print(flags, { exitCode: 0, data: { file, dir, files, packages }, lines });
    }
  });

async function siteFor(file: string, flags: Flags, held: DisposableStack): Promise<Built> {
  async function build(options: Omit<OpenOptions, "runner">): Promise<Built> {
    const { project, games } = await openProject({ ...options, runner: new Runner() });
    const finding = flags.revision === undefined ? await explain(file, project.root, games, flags.game) : {};
    return { project, site: await buildSite(file, games, finding, flags.export !== undefined) };
  }
  if (flags.revision === undefined) return build(flags);
  const replay = aboutFile(file, () => readReplayFile(file));
  const options = { game: flags.game, runner: new Runner() };
  const revision = held.use(new ChosenRevision(flags.revision, await readProject(options), options));
  return revision.withGameOf(replay, async ({ root, module }, { packages }) => ({
    ...(await build({ from: root, game: module })),
    packages,
  }));
}

/** `ticktape view` */
import type { Replay } from "../../src/replay/index.ts";
import { attempt } from "../../src/values/internal.ts";
import { aboutFile, readReplayFile } from "../host/files/read.ts";
import { checkOutputFolder } from "../host/files/write.ts";
import { type CommonFlags, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { revisionOption } from "../host/flags/process-options.ts";
import { expectFit } from "../host/project/fit-task.ts";
import { type Games, type OpenOptions, openProject, readProject } from "../host/project/games.ts";
import { repositoryOf } from "../host/project/git.ts";
import { refuseOnPage } from "../host/project/not-on-pages.ts";
import type { GameEntry, Project } from "../host/project/project.ts";
import { ChosenRevision } from "../host/revisions/chosen-revision.ts";
import { type PackageReport, packageLines } from "../host/revisions/package-report.ts";
import { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import { shownPath } from "../host/terminal/words.ts";
import { findCauses } from "../host/verify/find-causes.ts";
import { verifyFile } from "../host/verify/verifier.ts";
import { needsCause } from "../host/verify/verify-file.ts";
import { exportSite } from "./export-site.ts";
import type { Finding } from "./page/model/viewer.ts";
import { servePageView } from "./page-view.ts";
import { buildSite, type Site, serveSite } from "./site.ts";

interface Flags extends CommonFlags {
  readonly port?: number;
  readonly export?: string;
}

interface Built {
  readonly project: Project;
  readonly site: Site;
  readonly replay: Replay;
  readonly game: GameEntry;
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
    const built = await siteFor(file, flags, held);
    const { project, site, game, packages } = built;
    if (flags.export === undefined) {
      const { port = 0 } = flags;
      const page = isPage(game.module) ? await servePageView(built, port, held) : undefined;
      const url = page?.url ?? serveSite(site, project, port);
      // The server reads a revision's public folder, so those files stay until the signal that ends it.
      held.move();
      print(flags, {
        exitCode: 0,
        data: { file, url, packages, caveats: page?.caveats },
        lines: [...packageLines(packages), ...(page?.caveats ?? []), `viewing at ${url}`, "Ctrl+C stops it"],
      });
      await page?.thumbnails;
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
  const replay = aboutFile(file, () => readReplayFile(file));
  async function build(options: Omit<OpenOptions, "runner">): Promise<Built> {
    const { project, games } = await openProject({ ...options, runner: new Runner() });
    const game = aboutFile(file, () => games.withId(replay.game.id));
    await expectFit(file, replay, game);
    if (flags.export !== undefined) refuseOnPage("--export", game);
    if (isPage(game.module) && !flags.json) console.error("playing the page first");
    const finding = flags.revision === undefined ? await explain(file, project.root, games, flags.game) : {};
    return { project, replay, game, site: await buildSite(file, game, finding, flags.export !== undefined) };
  }
  if (flags.revision === undefined) return build(flags);
  const options = { game: flags.game, runner: new Runner() };
  const revision = held.use(new ChosenRevision(flags.revision, await readProject(options), options));
  return revision.withGameOf(replay, async ({ root, module }, { packages }) => ({
    ...(await build({ from: root, game: module })),
    packages,
  }));
}

/** What git's history says about a replay that fails. The page has only today's code, so this is found before it is built. */
async function explain(file: string, root: string, games: Games, game?: string): Promise<Finding> {
  if (!attempt(() => repositoryOf(root)).ok) return {};
  const options = { game, runner: new Runner({ quiet: true }) };
  const result = await verifyFile(options.runner, file, games);
  if (!("recorded" in result) || !needsCause(result)) return {};
  const [{ cause, playsTheSame = false, cannotTell, fields, newKinds = [], changes = [] }] = await findCauses(
    [result],
    root,
    games,
    options,
  );
  // The page may be exported, and then holds no path of the source and no commit's subject.
  const shown = cause && { ...cause, at: undefined, expectedAt: undefined, commit: undefined };
  return { cause: shown, verdict: fields && { playsTheSame, cannotTell, fields, newKinds, changes } };
}

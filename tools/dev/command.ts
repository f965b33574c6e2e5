/** `ticktape dev` */
import { Option } from "commander";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { type DevAddress, leaveDevRecord } from "../host/agent/bridge/dev-record.ts";
import { type CommonFlags, gameOption, integer, print, reportingCommand } from "../host/flags/command.ts";
import { readProject } from "../host/project/games.ts";
import { Runner } from "../host/runner/runner.ts";
import { isPage } from "../host/runner/task.ts";
import { indent, plain, shownPath, table } from "../host/terminal/words.ts";
import { type DevOptions, startDevServer } from "./dev-server.ts";

/** A browser keeps saves by port, so the default is a fixed one. */
const DEFAULT_PORT = 8425;

interface DevFlags extends CommonFlags, DevOptions {
  readonly private?: boolean;
}

export default reportingCommand("dev", "play the games in a browser, and save runs as fixtures")
  .option("--port <n>", "the port to listen on; 0 takes any free one", integer(0, 65_535), DEFAULT_PORT)
  .addOption(gameOption())
  .addOption(new Option("--private", "tell only the parent process, ticktape mcp, where the server is").hideHelp())
  .addOption(new Option("--app <url>", "be the back end of this page, which the parent process serves").hideHelp())
  .action(async (flags: DevFlags) => {
    if (flags.private || flags.app) process.once("disconnect", () => process.exit());
    // That listener must not keep a server that failed to start from ending.
    process.channel?.unref();
    const project = await readProject({ game: flags.game, runner: new Runner() });
    const server = await startDevServer(project, flags);
    if (flags.private && process.send) {
      process.send({ port: server.port, token: server.token } satisfies DevAddress);
      return;
    }
    const recorded = attempt(() => leaveDevRecord(project, server));
    if (!recorded.ok) console.error(plain(`ticktape mcp will not find this server: ${messageOf(recorded.error)}`));
    const { url, games } = server;
    const pages = games.flatMap(({ module, url }) => (isPage(module) ? { file: module, url } : []));
    if (flags.app) return void process.send?.({ port: server.port, pages });
    const lines = [
      `playing at ${url}`,
      ...indent(table(games.map((game) => [game.name, game.url]))),
      `F8 in a game saves the run into ${plain(shownPath(project.fixtures))}. Ctrl+C stops the server.`,
    ];
    print(flags, { exitCode: 0, data: { url, games }, lines });
  });

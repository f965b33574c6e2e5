/** Serves a project's games, and keeps each open page up to date. It runs no game code in its own process. */
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { unescape as unescapePath } from "node:querystring";
import { MAX_FILE_LENGTH } from "../../src/replay/internal.ts";
import { createBridge, type SocketListener } from "../host/agent/bridge/bridge.ts";
import { type DevAddress, hasToken } from "../host/agent/bridge/dev-record.ts";
import { publicFile } from "../host/pages/public-file.ts";
import { fileResponse, serve } from "../host/pages/serve.ts";
import { CONFIG_FILE, NO_GAME_LISTED } from "../host/project/config-file.ts";
import type { Project } from "../host/project/project.ts";
import { isPage } from "../host/runner/task.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { plain, shownPath } from "../host/terminal/words.ts";
import { saveFixture } from "../host/verify/save-fixture.ts";
import { createRelay } from "../relay/index.ts";
import { gameHtml, indexHtml } from "./html.ts";
import { liveBundle } from "./live-bundle.ts";
import { type NamedGame, nameGames } from "./name-games.ts";
import { APP_SOCKET, APP_TAB } from "./page/app-paths.ts";
import { serveRecording } from "./page-recording.ts";
import { appPages, listenToPage, type ServedGame } from "./page-socket.ts";
import { bundleShell } from "./shell-files.ts";
import { listenToPlayer } from "./slow-line.ts";
import { Tables } from "./tables.ts";

export interface DevOptions {
  /** 0 takes any free port. */
  readonly port: number;
  /** The address of the user's own page, which then stands in for ours. Its server passes on its sockets. */
  readonly app?: string;
}

/** It runs until the process ends. */
export interface DevServer extends DevAddress {
  readonly url: string;
  readonly games: readonly (NamedGame & { readonly url: string })[];
}

interface Connection {
  listen(send: (message: object) => void, socket: Bun.ServerWebSocket<Connection>): SocketListener;
  listener?: SocketListener;
}

export async function startDevServer(project: Project, { port, app }: DevOptions): Promise<DevServer> {
  const games = nameGames(project);
  if (games.length === 0) {
    throw new UsageError(app ? NO_GAME_LISTED : `no game: pass --game <module>, or list games in ${CONFIG_FILE}`);
  }
  const missing = games.find(({ module }) => !existsSync(module));
  if (missing) throw new UsageError(`cannot find the game, ${shownPath(missing.module)}`);
  const adapted = games.filter(({ module }) => !isPage(module));
  const pages = new Map<string, ServedGame>(adapted.map((game) => [game.name, serveGame(game)]));
  const recordings = new Map<string, string>();
  const relay = createRelay();
  const token = randomUUID();
  const shell = app ? undefined : await bundleShell();
  const admitAppPage = appPages(project, [...pages.values()]);

  function serveGame(game: NamedGame): ServedGame {
    // An app draws in its own way, and its server watches that code.
    const bundle = liveBundle(app ? { module: game.module } : game);
    return {
      game,
      bundle,
      bridge: createBridge(`/games/${game.name}/`, bundle),
      tables: new Tables(),
      async save(request) {
        const result = await saveFixture(project.fixtures, game.module, request);
        if (result.status === "saved") console.error(plain(`saved ${result.file}: ${result.summary}`));
        return result;
      },
    };
  }

  async function handle(request: Request, server: Bun.Server<Connection>): Promise<Response | undefined> {
    if (request.method !== "GET" && request.method !== "HEAD") return new Response("only GET", { status: 405 });
    const url = new URL(request.url);
    const pathname = unescapePath(url.pathname);
    if (pathname === "/") return fileResponse(indexHtml(games));
    const upgrade = (listen: Connection["listen"]): Response | undefined =>
      server.upgrade(request, { data: { listen } }) ? undefined : fileResponse(undefined);
    if (pathname === "/agent") {
      if (!hasToken(request, token)) return new Response("refused: the token is missing or wrong", { status: 401 });
      const wanted = [...pages.values()].find(({ game }) => game.module === url.searchParams.get("module"));
      return wanted ? upgrade(wanted.bridge.addAgent) : fileResponse(undefined);
    }
    if (app && pathname === APP_SOCKET) return upgrade(await admitAppPage(url.searchParams));
    if (app)
      return Response.redirect(`${app}?${new URLSearchParams({ [APP_TAB]: url.searchParams.get("tab") ?? "" })}`);
    const [, name, path] = pathname.match(/^\/games\/([^/]+)(?:\/(.*))?$/) ?? [];
    const recording = recordings.get(name);
    if (recording) return Response.redirect(recording + url.search);
    const page = pages.get(name);
    if (!page) return fileResponse(shell?.get(pathname) ?? publicFile(project, pathname));
    if (path === undefined) return Response.redirect(`${url.pathname}/${url.search}`);
    if (path === "socket") return upgrade((send) => listenToPage(page, url.searchParams, send));
    if (path === "relay") {
      const conditions = () => page.tables.get(url.searchParams.get("match") ?? "");
      return upgrade((_, socket) => listenToPlayer(relay, url.searchParams, socket, conditions));
    }
    const build = await page.bundle.current();
    if (path === "") return fileResponse(gameHtml(page.game, build));
    return fileResponse(build.files.get(path) ?? publicFile(project, path));
  }

  const server = serve<Connection>({
    port,
    handle,
    websocket: {
      // A replay's quotes and line ends are escaped inside a message.
      maxPayloadLength: 2 * MAX_FILE_LENGTH,
      backpressureLimit: relay.websocket.backpressureLimit,
      closeOnBackpressureLimit: true,
      open(socket) {
        socket.data.listener = socket.data.listen((message) => socket.send(JSON.stringify(message)), socket);
      },
      message: (socket, text) => socket.data.listener?.heard(String(text)),
      close: (socket) => socket.data.listener?.closed(),
    },
  });
  const url = server.url.href;
  for (const game of games.filter(({ module }) => isPage(module)))
    recordings.set(game.name, await serveRecording(project, game.module));
  return {
    url,
    port: server.port as number,
    token,
    games: games.map((game) => ({ ...game, url: recordings.get(game.name) ?? `${url}games/${game.name}/` })),
  };
}

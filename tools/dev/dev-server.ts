/** Serves a project's games, and keeps each open page up to date. It runs no game code in its own process. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { messageOf } from "../../src/core/failure.ts";
import type { ServerMessage } from "../../src/pixi/dev/messages.ts";
import { MAX_FILE_LENGTH } from "../../src/replay/file/conform.ts";
import { serve } from "../pages/serve.ts";
import { CONFIG_FILE, type Project } from "../project/project.ts";
import { shownPath } from "../report/words.ts";
import { UsageError } from "../usage-error.ts";
import { gameHtml, indexHtml } from "./html.ts";
import { type LiveBundle, liveBundle } from "./live-bundle.ts";
import { type NamedGame, nameGames } from "./name-games.ts";
import { publicFile } from "./public-file.ts";
import { readMessage } from "./read-message.ts";
import { saveFixture } from "./save-fixture.ts";
import { bundleShell } from "./shell-files.ts";

export interface DevOptions {
  /** Default 0, which takes any free port. */
  readonly port?: number;
  /** Is told of each fixture that is written. */
  readonly log?: (line: string) => void;
}

export interface DevServer {
  readonly url: string;
  readonly games: readonly (NamedGame & { readonly url: string })[];
  stop(): Promise<void>;
}

interface Page {
  readonly game: NamedGame;
  readonly bundle: LiveBundle;
}

type Connection = Page & { unsubscribe?: () => void };

export async function startDevServer(project: Project, { port = 0, log }: DevOptions = {}): Promise<DevServer> {
  const games = nameGames(project);
  if (games.length === 0) throw new UsageError(`no game: pass --game <module>, or list games in ${CONFIG_FILE}`);
  const missing = games.find(({ module }) => !existsSync(module));
  if (missing) throw new UsageError(`cannot find the game, ${shownPath(missing.module)}`);
  const pages = new Map<string, Page>(games.map((game) => [game.name, { game, bundle: liveBundle(game) }]));
  const shell = await bundleShell();
  const asset = (path: string): Blob | undefined => publicFile(join(project.root, "public"), path);

  async function handle(request: Request, server: Bun.Server<Connection>): Promise<Response | undefined> {
    if (request.method !== "GET" && request.method !== "HEAD") return new Response("only GET", { status: 405 });
    const url = new URL(request.url);
    const pathname = unescapePath(url.pathname);
    if (pathname === "/") return found(indexHtml(games));
    const [, name, path] = pathname.match(/^\/games\/([^/]+)(?:\/(.*))?$/) ?? [];
    const page = pages.get(name);
    if (!page) return found(shell.get(pathname) ?? asset(pathname));
    if (path === undefined) return Response.redirect(`${url.pathname}/${url.search}`);
    if (path === "socket") return server.upgrade(request, { data: { ...page } }) ? undefined : found(undefined);
    const build = await page.bundle.current();
    if (path === "") return found(gameHtml(page.game, build));
    return found(build.files.get(path) ?? asset(path));
  }

  async function answer({ game }: Page, text: string): Promise<ServerMessage> {
    const message = readMessage(text);
    if (!message.ok) return { type: "refused", error: message.error.message };
    const { id, ...request } = message.value;
    try {
      const result = await saveFixture(project.fixtures, game.module, request);
      if (result.status === "saved") log?.(`saved ${result.file}: ${result.summary}`);
      return { type: "fixture", id, result };
    } catch (error) {
      return { type: "fixture", id, result: { status: "refused", reason: messageOf(error) } };
    }
  }

  const server = serve<Connection>({
    port,
    handle,
    websocket: {
      // A replay's quotes and line ends are escaped inside a message.
      maxPayloadLength: 2 * MAX_FILE_LENGTH,
      open(socket) {
        socket.data.unsubscribe = socket.data.bundle.subscribe(({ version, error }) =>
          send(socket, error === undefined ? { type: "built", version } : { type: "broken", error }),
        );
      },
      message: async (socket, text) => send(socket, await answer(socket.data, String(text))),
      close: (socket) => socket.data.unsubscribe?.(),
    },
  });
  const url = server.url.href;
  return {
    url,
    games: games.map((game) => ({ ...game, url: `${url}games/${game.name}/` })),
    stop: () => server.stop(true),
  };
}

function send(socket: Bun.ServerWebSocket<Connection>, message: ServerMessage): void {
  socket.send(JSON.stringify(message));
}

function found(file: Blob | undefined): Response {
  return file
    ? new Response(file, { headers: { "Content-Type": file.type } })
    : new Response("not found", { status: 404 });
}

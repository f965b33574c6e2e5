/** The game in a dev page, as a target. Once the page is lost, every call says so, until a `start` finds another. */
import { addAbortListener } from "node:events";
import { fileURLToPath } from "node:url";
import type { Page } from "puppeteer-core";
import { type DevAddress, readDevRecords } from "../../host/agent/bridge/dev-record.ts";
import type { AgentCommand } from "../../host/agent/bridge/messages.ts";
import {
  type Capture,
  MAX_CAPTURE_BASE64_LENGTH,
  MAX_CAPTURE_SIDE_PIXELS,
  type PageCapture,
} from "../../host/agent/page/capture.ts";
import { spareFrames } from "../../host/agent/page/spare-frames.ts";
import type { RemoteRequest } from "../../host/agent/remote/messages.ts";
import { launchBrowser } from "../../host/engines/browser.ts";
import { findBrowser } from "../../host/engines/find-browser.ts";
import type { GameEntry, Project } from "../../host/project/project.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { shownPath } from "../../host/terminal/words.ts";
import { type Line, openLine, PageGoneError } from "./line.ts";
import type { Target } from "./target.ts";

const VIEWPORT = { width: 1302, height: 800 };
/** A game that leaves its page as it starts would lose every one. */
const MAX_PAGES_TRIED = 3;

const TICKTAPE = fileURLToPath(new URL("../../cli/main.ts", import.meta.url));

interface Attachment {
  readonly line: Line;
  /** Unless the page is a person's. */
  readonly page: Page | undefined;
  close(): Promise<void>;
}

export interface AttachOptions {
  readonly timeoutSeconds: number;
  /** Keeps away from `ticktape dev`, whose pages may be a person's. */
  readonly isPrivate?: boolean;
}

export async function openLiveTarget(project: Project, game: GameEntry, options: AttachOptions): Promise<Target> {
  let attachment = await attach(project, game, options);
  const ask = <Value>(command: AgentCommand): Promise<Value> => attachment.line.ask(command) as Promise<Value>;
  let hasAnswered = false;

  async function call(request: RemoteRequest, pagesLeft = MAX_PAGES_TRIED): Promise<unknown> {
    // Such a request needs nothing of the run in this page, so any page will do.
    const isOpening = request.type === "start" || !hasAnswered;
    if (request.type === "start" && attachment.line.lost.aborted) await attachAgain();
    try {
      const reply = await ask({ type: "call", request });
      hasAnswered = true;
      return reply;
    } catch (error) {
      if (!isOpening || !(error instanceof PageGoneError) || pagesLeft === 1) throw error;
      await attachAgain();
      return call(request, pagesLeft - 1);
    }
  }

  async function attachAgain(): Promise<void> {
    await attachment.close();
    attachment = await attach(project, game, options);
  }

  return {
    kind: "live",
    call: call as Target["call"],
    point: (path, ticksPerPoint) => ask({ type: "point", path, ticksPerPoint }),
    capture: async () => completeCapture(await ask({ type: "capture" }), attachment.page),
    close: () => attachment.close(),
  };
}

async function completeCapture({ png, area, view }: PageCapture, page: Page | undefined): Promise<Capture> {
  if (area && page) {
    for (let scale = Math.min(1, MAX_CAPTURE_SIDE_PIXELS / Math.max(area.width, area.height)); ; scale *= 0.75) {
      const shot = await page.screenshot({
        encoding: "base64",
        clip: { ...area, scale },
        captureBeyondViewport: false,
      });
      if (shot.length <= MAX_CAPTURE_BASE64_LENGTH) return { png: shot, view };
    }
  }
  if (png) return { png, view };
  throw new UsageError(
    "the game has no canvas, and a person's page cannot take a picture of anything else; call save_replay, and start the headless target from that file",
  );
}

/** Gets a line to a page of the game. What it had to start for that, a server or a browser, ends with the line. */
async function attach(
  project: Project,
  game: GameEntry,
  { timeoutSeconds, isPrivate }: AttachOptions,
): Promise<Attachment> {
  const started = new AsyncDisposableStack();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= started.disposeAsync());

  async function reachServer(): Promise<Line> {
    for (const record of isPrivate ? [] : readDevRecords(project, game)) {
      const line = await openLine(record, game, timeoutSeconds);
      if (line) return line;
    }
    if (!game.renderer)
      throw new UsageError(`${shownPath(game.module)} has no renderer, so it has no page; name one in the config`);
    const server = started.use(await startPrivateServer(project, game));
    const line = await openLine(server, game, timeoutSeconds);
    if (line) return line;
    throw new UsageError(`cannot reach the dev server that was started at http://127.0.0.1:${server.port}/`);
  }

  async function openPage(url: string): Promise<Page> {
    const executables = findBrowser("chromium", { browsers: project.config.browsers, root: project.root });
    const { browser } = started.adopt(await launchBrowser("chromium", executables), (launched) => launched.close());
    const page = await browser.newPage();
    await page.setViewport(VIEWPORT);
    await page.evaluateOnNewDocument(spareFrames);
    // The game's code is not waited for, since it may never return.
    await page.goto(url, { waitUntil: [] });
    return page;
  }

  try {
    const line = started.adopt(await reachServer(), (opened) => opened.close());
    const vacancy = await line.attach();
    const page = vacancy ? await openPage(vacancy) : undefined;
    // A browser that is stuck in the game's loop would otherwise spin until the next start.
    addAbortListener(line.lost, close);
    return { line, page, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Runs `ticktape dev` for one agent alone. It leaves no record for others to find, and ends with this process. */
async function startPrivateServer({ root }: Project, { module }: GameEntry): Promise<DevAddress & Disposable> {
  const listening = Promise.withResolvers<DevAddress>();
  const args = ["dev", "--private", "--port", "0", "--game", module];
  const child = Bun.spawn([process.execPath, "--no-orphans", TICKTAPE, ...args], {
    cwd: root,
    stdio: ["ignore", "ignore", "pipe"],
    ipc: (address) => listening.resolve(address),
  });
  const ended = new Response(child.stderr).text();
  const address = await Promise.race([listening.promise, ended]);
  if (typeof address === "string") throw new UsageError(`ticktape dev did not start: ${address.trim()}`);
  return { ...address, [Symbol.dispose]: () => child.kill() };
}

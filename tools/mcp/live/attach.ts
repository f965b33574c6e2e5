/** Gets a line to a page of the game. What it had to start for that, a server or a browser, ends with the line. */
import { readDevRecords } from "../../dev/dev-record.ts";
import { startDevServer } from "../../dev/dev-server.ts";
import { findBrowser, launchBrowser } from "../../host/engines/browser.ts";
import type { GameEntry, Project } from "../../host/project/project.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { type Line, openLine } from "./line.ts";

const VIEWPORT = { width: 1302, height: 800 };

export interface Attachment {
  readonly line: Line;
  close(): Promise<void>;
}

export interface AttachOptions {
  readonly timeoutSeconds: number;
  /** Keeps away from `ticktape dev`, whose pages may be a person's. */
  readonly isPrivate?: boolean;
}

export async function attach(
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
    const server = started.adopt(await startDevServer({ ...project, games: [game] }), ({ stop }) => stop());
    const line = await openLine(server, game, timeoutSeconds);
    if (line) return line;
    throw new UsageError(`cannot reach the dev server that was started at ${server.url}`);
  }

  async function openPage(url: string): Promise<void> {
    const executable = findBrowser("chromium", { browsers: project.config.browsers, root: project.root });
    const { browser } = started.adopt(await launchBrowser("chromium", executable), (launched) => launched.close());
    const page = await browser.newPage();
    await page.setViewport(VIEWPORT);
    // The game's code is not waited for, since it may never return.
    await page.goto(url, { waitUntil: [] });
  }

  try {
    const line = started.adopt(await reachServer(), (opened) => opened.close());
    const vacancy = await line.attach();
    if (vacancy) await openPage(vacancy);
    // A browser that is stuck in the game's loop would otherwise spin until the next start.
    void line.lost.then(close);
    return { line, close };
  } catch (error) {
    await close();
    throw error;
  }
}

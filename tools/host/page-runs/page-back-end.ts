/**
 * The runner's back end for pages. A task still runs in a process of its own, and calls here for each tick of its page. The
 * command holds one browser for all of them, and a realm's tabs end with it.
 */
import { randomUUID } from "node:crypto";
import { attempt, cached, messageOf } from "../../../src/values/internal.ts";
import { type LaunchedBrowser, launchBrowser } from "../engines/browser.ts";
import { findBrowser } from "../engines/find-browser.ts";
import type { PageBackEnd, PageConditions, PageLink, Report } from "../runner/task.ts";
import { UsageError } from "../terminal/usage-error.ts";
import type { CallName, CallReply, PageCalls, PageFiles } from "./page-calls.ts";
import { openReplayTab, type ReplayTab } from "./replay-tab.ts";
import { openSite, type Site } from "./site.ts";

type Handlers = {
  [Name in CallName]: (argument: Parameters<PageCalls[Name]>[0]) => Promise<ReturnType<PageCalls[Name]>>;
};

export function openPageBackEnd(): PageBackEnd {
  const browsers = new Map<string, Promise<LaunchedBrowser>>();
  const sites = new Map<string, Promise<Site>>();
  /** By a secret, which only one game's process is told. */
  const links = new Map<string, (name: CallName, argument: never) => Promise<CallReply>>();
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    development: false,
    async fetch(request) {
      const [, secret, name] = new URL(request.url).pathname.split("/");
      const answer = links.get(secret);
      return answer
        ? Response.json(await answer(name as CallName, (await request.json()) as never))
        : new Response("", { status: 404 });
    },
  });

  function browserFor(files: PageFiles, { browser: wanted }: PageConditions): Promise<LaunchedBrowser> {
    const name = wanted ?? usualBrowser(files);
    return cached(browsers, name, () => launchBrowser(name, findBrowser(name, files), { isSealed: true }));
  }

  function siteOf(files: PageFiles): Promise<Site> {
    return cached(sites, files.page, () => openSite(files));
  }

  function link(conditions: PageConditions = {}): PageLink {
    const [secret, tabs, stop] = [randomUUID(), new Map<number, ReplayTab>(), Promise.withResolvers<Report>()];
    let lastTab = 0;
    const tabAt = (number: number): ReplayTab => tabs.get(number) as ReplayTab;
    const handlers: Handlers = {
      async start(files) {
        const [{ browser }] = await Promise.all([browserFor(files, conditions), siteOf(files)]);
        return browser.version();
      },
      async open(opening) {
        const [{ browser }, site] = await Promise.all([browserFor(opening.files, conditions), siteOf(opening.files)]);
        const tab = ++lastTab;
        tabs.set(tab, openReplayTab(browser, site, opening, conditions));
        return { tab, result: await tabAt(tab).opened };
      },
      tick: ({ tab, ...request }) => tabAt(tab).tick(request),
      picture: (tab) => tabAt(tab).picture(),
      async close(tab) {
        void tabs.get(tab)?.close();
        tabs.delete(tab);
      },
    };
    links.set(secret, (name, argument) =>
      handlers[name](argument).then(
        (value): CallReply => ({ value: value ?? null }),
        (error): Promise<never> => {
          // Thrown in the game's process, it would pass for a crash of the game's own code.
          stop.resolve(
            error instanceof UsageError ? { error: error.message } : { reason: `lost its page (${messageOf(error)})` },
          );
          return new Promise(() => {});
        },
      ),
    );
    return {
      url: `${server.url.href}${secret}`,
      stopped: stop.promise,
      [Symbol.dispose]() {
        links.delete(secret);
        for (const tab of tabs.values()) void tab.close();
      },
    };
  }

  async function close(): Promise<void> {
    void server.stop(true);
    await Promise.allSettled([...browsers.values(), ...sites.values()].map(async (opened) => (await opened).close()));
  }

  return { link, close };
}

/** Chromium if there is one, and else Firefox. */
function usualBrowser(files: PageFiles): "chromium" | "firefox" {
  const chromium = attempt(() => findBrowser("chromium", files));
  const isChosen = files.browsers?.chromium ?? process.env.TICKTAPE_CHROMIUM;
  if (chromium.ok || isChosen) return "chromium";
  if (attempt(() => findBrowser("firefox", files)).ok) return "firefox";
  throw new UsageError(
    `a page is replayed in Chromium, Chrome or Firefox, and none is installed. Install one (on Debian or Ubuntu: apt install chromium); ${messageOf(chromium.error)}`,
  );
}

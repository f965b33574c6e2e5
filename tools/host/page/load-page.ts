/** In a game's process: the game of a page, whose runs are tabs in the command's browser. */
import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { Game } from "../../../src/core/index.ts";
import { findConfig } from "../project/config-file.ts";
import { loadProject } from "../project/project.ts";
import { beat } from "../runner/heartbeat.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { openBlockingCalls } from "./blocking-call.ts";
import type { PageFiles } from "./page-calls.ts";
import { definePageGame, ID_PREFIX } from "./page-game.ts";
import { pageRuns, sharingRuns } from "./page-runs.ts";

/** A browser may take this long to start or to load a page, and that is no hang. */
const LOAD_SECONDS = 60;
const LOADING = "(loading the page)";

export async function pageFilesOf(page: string): Promise<PageFiles & { readonly id: string }> {
  if (!existsSync(page)) throw new UsageError(`cannot find the page, ${shownPath(page)}`);
  const project = findConfig(dirname(page)) ? await loadProject({ game: page }, dirname(page)) : undefined;
  const root = project?.root ?? dirname(page);
  const id = ID_PREFIX + relative(root, page).replaceAll("\\", "/");
  return { id, page, root, observe: project?.games[0].observe, browsers: project?.config.browsers };
}

/** `url` is where the command takes calls. */
export async function loadPage(page: string, url: string): Promise<Game> {
  const [{ id, ...files }, call] = await Promise.all([pageFilesOf(page), openBlockingCalls(url)]);
  const patiently = (): (() => void) => {
    const deadline = Date.now() + 1000 * LOAD_SECONDS;
    return () => void (Date.now() < deadline && beat(LOADING));
  };
  // The browser starts with the first run, so that work which plays no page needs none.
  const open = sharingRuns((seed, setting, paints) => {
    pageRuns.browser ||= call("start", files, patiently());
    beat(LOADING);
    const { tab, result } = call("open", { files, seed, setting, paints }, patiently());
    return {
      opened: result,
      tick(request, tick) {
        beat("page", tick);
        return call("tick", { tab, ...request });
      },
      picture: () => call("picture", tab, patiently()),
      close: () => call("close", tab),
    };
  });
  return definePageGame({ id, hasObserve: files.observe !== undefined, open });
}

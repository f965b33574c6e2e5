/** In a game's process: the game of a page, whose runs are tabs in the command's browser. */
import { existsSync } from "node:fs";
import { basename, dirname, relative } from "node:path";
import * as find from "empathic/find";
import type { Game } from "../../../src/core/index.ts";
import { findConfig } from "../project/config-file.ts";
import { loadProject } from "../project/project.ts";
import { beat } from "../runner/heartbeat.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { openBlockingCalls } from "./blocking-call.ts";
import type { PageFiles } from "./page-calls.ts";
import { definePageGame, ID_PREFIX } from "./page-game.ts";
import { type OpenLive, pageRuns, sharingRuns } from "./page-runs.ts";

/** A browser may take this long to start or to load a page, and that is no hang. */
const LOAD_SECONDS = 60;
const LOADING = "(loading the page)";

export async function pageFilesOf(page: string): Promise<PageFiles & { readonly id: string }> {
  if (!existsSync(page)) throw new UsageError(`cannot find the page, ${shownPath(page)}`);
  const folder = dirname(page);
  const project = findConfig(folder) ? await loadProject({}, folder) : undefined;
  const root = project?.root ?? dirname(find.up("package.json", { cwd: folder }) ?? page);
  const listed = project?.games ?? [];
  // Only the file's name is the same in every checkout, with a config or without. A later page of that name has its path.
  const first = listed.find(({ module }) => basename(module) === basename(page))?.module ?? page;
  const pathFromRoot = relative(root, page)
    .replaceAll("\\", "/")
    .replace(/^[^/]*$/, "./$&");
  const id = ID_PREFIX + (first === page ? basename(page) : pathFromRoot);
  const observe = listed.find(({ module }) => module === page)?.observe;
  return { id, page, root, observe, browsers: project?.config.browsers };
}

/** `url` is where the command takes calls. */
export async function loadPage(page: string, url: string): Promise<Game> {
  const [{ id, ...files }, call] = await Promise.all([pageFilesOf(page), openBlockingCalls(url)]);
  const patiently = (): (() => void) => {
    const deadline = Date.now() + 1000 * LOAD_SECONDS;
    return () => void (Date.now() < deadline && beat(LOADING));
  };
  // The browser starts with the first run, so that work which plays no page needs none.
  const openLive: OpenLive = (seed, setting, paints, shownTick) => {
    pageRuns.browser ||= call("start", files, patiently());
    beat(LOADING);
    const { tab, result } = call("open", { files, seed, setting, paints, shownTick }, patiently());
    return {
      opened: result,
      tick(request, tick) {
        beat("page", tick);
        return call("tick", { tab, ...request });
      },
      picture: () => call("picture", tab, patiently()),
      close: () => call("close", tab),
    };
  };
  return definePageGame({ id, hasObserve: files.observe !== undefined, open: sharingRuns(openLive) });
}

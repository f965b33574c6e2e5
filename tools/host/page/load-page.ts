/** In a game's process: the game of a page, whose runs are tabs in the command's browser. */
import { existsSync } from "node:fs";
import { dirname, relative } from "node:path";
import type { Game, Json } from "../../../src/core/index.ts";
import type { TickResult, Uncontrolled } from "../../../src/pixi/page/protocol.ts";
import { findConfig } from "../project/config-file.ts";
import { loadProject } from "../project/project.ts";
import { beat } from "../runner/heartbeat.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import { openBlockingCalls } from "./blocking-call.ts";
import type { PageFiles } from "./page-calls.ts";
import { definePageGame, ID_PREFIX, type Tab } from "./page-game.ts";

/** A browser may take this long to start or to load a page, and that is no hang. */
const LOAD_SECONDS = 60;

/** What the runs in this process have met beside their ticks, and what a task may ask of the next ones. */
export const pageRuns = {
  /** The browser's name and version. */
  browser: "",
  /** To questions that the replay had no answer to. */
  answers: {} as Record<string, Json>,
  uncontrolled: new Map<string, Uncontrolled & { readonly tick: number }>(),
  /** Set it before a run. At that tick, `shown` gets the calls and the picture. */
  showTick: undefined as number | undefined,
  shown: undefined as { readonly calls: TickResult["calls"]; readonly png: string } | undefined,
};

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
    return () => void (Date.now() < deadline && beat());
  };
  pageRuns.browser = call("start", files, patiently());

  function open(...[seed, setting]: Parameters<Parameters<typeof definePageGame>[0]["open"]>): Tab {
    const { showTick } = pageRuns;
    const opened = call("open", { files, seed, setting, paints: showTick !== undefined }, patiently());
    const { tab } = opened;
    let tick = 0;
    function noted(result: TickResult): TickResult {
      Object.assign(pageRuns.answers, result.answers);
      for (const use of result.uncontrolled ?? [])
        if (!pageRuns.uncontrolled.has(use.name)) pageRuns.uncontrolled.set(use.name, { ...use, tick });
      if (tick === showTick) pageRuns.shown = { calls: result.calls, png: call("picture", tab, patiently()) };
      return result;
    }
    const run = {
      result: noted(opened.result),
      tick(inputs: Parameters<Tab["tick"]>[0]): void {
        run.result = noted(call("tick", { tab, inputs, explain: ++tick === showTick }));
      },
      close: (): void => call("close", tab),
    };
    return run;
  }
  return definePageGame({ id, hasObserve: files.observe !== undefined, open });
}

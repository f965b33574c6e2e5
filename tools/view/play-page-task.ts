/** Plays a page's replay for the viewer, which cannot wait for a page in the middle of a tick. */
import type { ReplayInputs } from "../../src/replay/index.ts";
import { checkInputs, Playback } from "../../src/replay/internal.ts";
import { unwrap } from "../../src/values/internal.ts";
import { pageFilesOf } from "../host/page-runs/load-page.ts";
import type { PageFiles } from "../host/page-runs/page-calls.ts";
import { hasObserve, uncontrolledUses } from "../host/page-runs/page-facts.ts";
import { type PageRun, pageRuns } from "../host/page-runs/page-runs.ts";
import { defineTask } from "../host/runner/task.ts";
import { uncontrolledWords } from "../host/terminal/page-lines.ts";
import { located } from "../host/terminal/stack.ts";
import type { PlayedPage, Thumbnail } from "./page/model/played-page.ts";

/** The run is cut into this many parts, with a picture at each end of each. */
const PARTS = 24;

export interface PagePlay {
  readonly files: PageFiles;
  readonly played: PlayedPage;
  readonly thumbnails: Thumbnail[];
}

/** Painting is slow, so the thumbnails take a play of their own. */
export default defineTask(
  import.meta.url,
  async ({ inputs, paints }: { inputs: ReplayInputs; paints: boolean }, { load, module }): Promise<PagePlay> => {
    const [game, files] = await Promise.all([load(), pageFilesOf(module)]);
    const checked = unwrap(checkInputs(game, inputs));
    const due = Array.from({ length: PARTS + 1 }, (_, part) => Math.round((part * checked.lastTick) / PARTS));
    const thumbnails: Thumbnail[] = [];
    if (paints) pageRuns.watch = (tick, picture) => due.includes(tick) && thumbnails.push({ tick, png: picture() });
    new Playback(checked).finish();

    const { seed, setting, ticks } = pageRuns.latest as PageRun;
    const error = ticks.at(-1)?.result.error;
    const played = {
      id: game.id,
      hasObserve: hasObserve(game),
      browser: pageRuns.browser,
      seed,
      setting,
      ticks: ticks.map(({ inputs, result: { digests, observed, error } }) => ({
        inputs,
        result: { digests, observed, error },
      })),
      crashedAt: error && located(error, files.root).at,
      caveats: uncontrolledUses().map(uncontrolledWords),
    };
    return { files, played, thumbnails };
  },
);

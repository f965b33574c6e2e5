/** What the viewer needs for a game that is a page: one play of the replay, the page's own server, and thumbnails. */
import type { ReplayInputs } from "../../src/replay/index.ts";
import { messageOf } from "../../src/values/internal.ts";
import { openSite } from "../host/page-runs/site.ts";
import type { Project } from "../host/project/project.ts";
import { Runner } from "../host/runner/runner.ts";
import type { Subject } from "../host/runner/task.ts";
import { stopWords } from "../host/terminal/faults.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { serveFrame } from "./frame-server.ts";
import playPageTask, { type PagePlay } from "./play-page-task.ts";
import { type Site, serveSite } from "./site.ts";

export interface PageView {
  readonly url: string;
  readonly caveats: readonly string[];
  /** The viewer opens sooner. Until this settles, the command must keep its browser. */
  readonly thumbnails: Promise<unknown>;
}

export async function servePageView(
  { site, project, replay, game }: { site: Site; project: Project; replay: ReplayInputs; game: Subject },
  port: number,
  held: DisposableStack,
): Promise<PageView> {
  async function play(paints: boolean): Promise<PagePlay> {
    const { value, stop } = await new Runner({ quiet: true }).call(playPageTask, game, { inputs: replay, paints });
    if (stop) throw new UsageError(stopWords(stop));
    return value;
  }
  const { files, played } = await play(false);
  const source = held.adopt(await openSite(files), (opened) => void opened.close());
  const frame = serveFrame(source, played, () => new URL(url).port);
  const served = new Map<string, Blob | Promise<Blob>>(site);
  const url = serveSite(served, project, port, frame.origin);
  const thumbnails = play(true).then((again) => again.thumbnails, messageOf);
  served.set("played.json", jsonFile({ played, url: frame }));
  served.set("thumbnails.json", thumbnails.then(jsonFile));
  return { url, caveats: played.caveats, thumbnails };
}

function jsonFile(value: unknown): Blob {
  return new Blob([JSON.stringify(value)], { type: "application/json" });
}

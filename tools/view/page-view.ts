/** What the viewer needs for a game that is a page: one play of the replay, the page's own server, and thumbnails. */

import { fileURLToPath } from "node:url";
import { OWN_PATH } from "../../src/pixi/page/protocol.ts";
import type { ReplayInputs } from "../../src/replay/index.ts";
import { messageOf, unlessThrows } from "../../src/values/internal.ts";
import { pageScript } from "../host/page-runs/page-script.ts";
import { addressOf, CONTENT_SECURITY_POLICY, portOf } from "../host/page-runs/replay-tab.ts";
import { openSite, type Site as PageSite } from "../host/page-runs/site.ts";
import { refusalOf } from "../host/pages/same-origin.ts";
import type { Project } from "../host/project/project.ts";
import { Runner } from "../host/runner/runner.ts";
import type { Subject } from "../host/runner/task.ts";
import { stopWords } from "../host/terminal/faults.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import type { PlayedPage } from "./page/model/played-page.ts";
import playPageTask, { type PagePlay } from "./play-page-task.ts";
import { type Site, serveSite } from "./site.ts";

const SCRIPT = `${OWN_PATH}page.js`;
const ENTRY = fileURLToPath(new URL("../../src/pixi/page/framed.ts", import.meta.url));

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

/**
 * Serves a page for the viewer's frame, from an origin of its own. It reaches only this server, and only the viewer may frame it.
 * Returns the page's address. The viewer's server starts later, since it must name this one.
 */
function serveFrame(site: PageSite, { seed, setting }: PlayedPage, viewerPort: () => string): URL {
  const start = { seed, setting, paints: true, isFramed: true, observe: site.observePath };
  async function respond(request: Request): Promise<Response> {
    const headers = new Headers(request.headers);
    // The frame's own load comes from another origin. The policy says which may show it.
    if (headers.get("Sec-Fetch-Dest") === "iframe") headers.set("Sec-Fetch-Dest", "document");
    const refusal = refusalOf({ headers, method: request.method }, server.port as number);
    if (refusal) return new Response(refusal, { status: 403 });
    const isOurs = new URL(request.url).pathname === SCRIPT;
    const response = await (isOurs ? pageScript(start, ENTRY) : site.respond(request, SCRIPT));
    const viewers = ["127.0.0.1", "localhost"].map((host) => `http://${host}:${viewerPort()}`).join(" ");
    response.headers.set("Content-Security-Policy", `${CONTENT_SECURITY_POLICY}; frame-ancestors 'self' ${viewers}`);
    response.headers.set("X-DNS-Prefetch-Control", "off");
    // Another project or revision may have this address next.
    response.headers.set("Cache-Control", "no-store");
    // Asks for a process of its own, so that a long tick does not stop the viewer.
    response.headers.set("Origin-Agent-Cluster", "?1");
    return response;
  }
  const listen = (port: number): Bun.Server<undefined> =>
    Bun.serve({ hostname: "127.0.0.1", port, development: false, reusePort: false, fetch: respond });
  // The user's own browser has no proxy of ours, so the page has its recorded address only if that is free.
  const server = unlessThrows(() => listen(portOf(setting))) ?? listen(0);
  server.unref();
  return new URL(addressOf(server.url.origin, site, setting));
}

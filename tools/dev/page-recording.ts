/** Serves a page to a person, with our script and the recorder in it. Its origin is its own, so it can reach no other game. */
import { randomInt } from "node:crypto";
import { messageOf } from "../../src/values/internal.ts";
import { pageFilesOf } from "../host/page-runs/load-page.ts";
import { pageScript } from "../host/page-runs/page-script.ts";
import { openSite } from "../host/page-runs/site.ts";
import { serve } from "../host/pages/serve.ts";
import type { Project } from "../host/project/project.ts";
import { plain } from "../host/terminal/words.ts";
import { RECORDER_SCRIPT, type RecorderStart, SAVE_PATH, type SavedRun } from "./page/played-run.ts";
import { pageSeedOf, savePlayedRun } from "./save-played-run.ts";
import { pageSource } from "./shell-files.ts";

/** The page puts in its own size and address. */
const SETTING = { width: 0, height: 0, pixelRatio: 1, address: "", storage: {}, answers: {} };

/** Returns the page's address. */
export async function serveRecording(project: Project, module: string): Promise<string> {
  const files = await pageFilesOf(module);
  const site = await openSite(files, { watches: true });
  const styles = await Bun.file(pageSource("dev.css")).text();

  async function handle(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url);
    if (pathname === SAVE_PATH && request.method === "POST") {
      const saved = await savePlayedRun(project.fixtures, files, await request.text()).catch(
        (error): SavedRun => ({ detail: messageOf(error), warnings: [] }),
      );
      if (saved.file) console.error([`saved ${saved.file}: ${saved.detail}`, ...saved.warnings].map(plain).join("\n"));
      return Response.json(saved);
    }
    if (pathname === RECORDER_SCRIPT) {
      const runSeed = randomInt(1_000_000);
      const seed = pageSeedOf(runSeed);
      const start: RecorderStart = { runSeed, styles, seed, setting: SETTING, observe: site.observePath, paints: true };
      return pageScript(start, pageSource("record-page.ts"));
    }
    return site.respond(request, RECORDER_SCRIPT);
  }

  return serve({ port: 0, handle, isUsersPage: true }).url.origin + site.path;
}

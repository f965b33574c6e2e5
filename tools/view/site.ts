/** The viewer for one replay, as files by name. They refer to each other by relative URLs. */

import { basename } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { fileURLToPath } from "node:url";
import { aboutFile, readText } from "../host/files/read.ts";
import { bundlePage } from "../host/pages/bundle-page.ts";
import { publicFile } from "../host/pages/public-file.ts";
import { fileResponse, serve } from "../host/pages/serve.ts";
import type { GameEntry, Project } from "../host/project/project.ts";
import { isPage } from "../host/runner/task.ts";
import type { Finding } from "./page/model/viewer.ts";

export type Site = ReadonlyMap<string, Blob>;

const STYLES = ["page.css", "controls.css", "timeline.css", "inspector.css", "grid.css", "answers.css", "frame.css"];

/** `isExport` says that the files will leave this machine. */
export async function buildSite(file: string, game: GameEntry, finding: Finding, isExport: boolean): Promise<Site> {
  const data = { name: basename(file), text: aboutFile(file, () => readText(file)), finding };
  const page = sourceOf(isPage(game.module) ? "of-page.ts" : "page.ts");
  const { files } = await bundlePage({ page, game, data, sourceMap: !isExport });
  const isModule = isExport ? await makePortable(files) : true;
  const styles = STYLES.map((name) => Bun.file(sourceOf(`styles/${name}`)).text());
  files.set("viewer.css", new Blob(await Promise.all(styles), { type: "text/css" }));
  files.set("index.html", new Blob([pageOf(isModule, files.has("page.css"))], { type: "text/html" }));
  return files;
}

function sourceOf(name: string): string {
  return fileURLToPath(new URL(`page/${name}`, import.meta.url));
}

/**
 * Drops the bundler's comments, which name source paths. Browsers load no module from disk, so the script becomes
 * a classic one, unless it needs `import.meta`. Returns whether it is still a module.
 */
async function makePortable(files: Map<string, Blob>): Promise<boolean> {
  const transpiler = new Bun.Transpiler({ loader: "js", minifyWhitespace: true, deadCodeElimination: false });
  const code = transpiler.transformSync(await (files.get("page.js") as Blob).text());
  const isModule = /\bimport\.meta\b/.test(code);
  files.set("page.js", new Blob([isModule ? code : `(async()=>{"use strict";${code}\n})();\n`]));
  const css = await files.get("page.css")?.text();
  if (css) files.set("page.css", new Blob([css.replace(/^\/\* .* \*\/$/gm, "")]));
  return isModule;
}

/** Nothing from a replay is written here: its name and text reach the page as strings in the script. */
function pageOf(isModule: boolean, hasGameStyles: boolean): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ticktape</title>
<link rel="icon" href="data:,">
${hasGameStyles ? '<link rel="stylesheet" href="page.css">' : ""}<link rel="stylesheet" href="viewer.css">
<script ${isModule ? 'type="module"' : "defer"} src="page.js"></script>
<body><p class="empty">Loading the replay. If this stays, the browser's console says why.</p></body>
</html>
`;
}

/**
 * Serves it from memory, and returns its URL. On disk, a request can name only what is in the `public` folder. `frames` is the
 * origin of a game that is a page, which has its own server for its files.
 */
export function serveSite(
  site: ReadonlyMap<string, Blob | Promise<Blob>>,
  project: Project,
  port: number,
  frames?: string,
): string {
  const server = serve({
    port,
    frames,
    async handle(request, server) {
      const name = unescapePath(new URL(request.url).pathname).slice(1) || "index.html";
      // A long run's thumbnails take minutes.
      server.timeout(request, 0);
      const file = await site.get(name);
      if (frames) return fileResponse(file);
      const response = fileResponse(file ?? publicFile(project, name));
      // Browsers give a page that is isolated in this way a far finer clock, which the profile needs.
      response.headers.set("Cross-Origin-Opener-Policy", "same-origin");
      response.headers.set("Cross-Origin-Embedder-Policy", "require-corp");
      return response;
    },
  });
  return server.url.href;
}

/** Serves a site from memory. On disk, a request can name only what is in the project's `public` folder. */
import { unescape as unescapePath } from "node:querystring";
import { publicFile } from "../host/pages/public-file.ts";
import { fileResponse, serve } from "../host/pages/serve.ts";
import type { Project } from "../host/project/project.ts";
import type { Site } from "./site.ts";

/** Returns its URL. */
export function serveSite(site: Site, project: Project, port: number): string {
  const server = serve({
    port,
    handle({ url }) {
      const name = unescapePath(new URL(url).pathname).slice(1) || "index.html";
      return fileResponse(site.get(name) ?? publicFile(project, name));
    },
  });
  return server.url.href;
}

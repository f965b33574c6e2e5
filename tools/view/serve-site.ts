/** Serves a site from memory, so no request can name a file on disk. */
import { serve } from "../pages/serve.ts";
import type { Site } from "./site.ts";

/** Returns its URL. */
export function serveSite(site: Site, port: number): string {
  const byPath = new Map([...site].map(([name, file]) => [`/${encodeURI(name)}`, file]));
  const server = serve({
    port,
    handle({ url }) {
      const { pathname } = new URL(url);
      const file = byPath.get(pathname === "/" ? "/index.html" : pathname);
      if (!file) return new Response("not found", { status: 404 });
      return new Response(file, { headers: { "Content-Type": file.type } });
    },
  });
  return server.url.href;
}

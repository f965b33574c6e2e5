/**
 * Sends a browser that opens a listed page on to the recorder. That server gets every file from Vite in the way that a
 * replay does, so both run the same code.
 */
import { resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { Connect, ResolvedConfig } from "vite";
import { isLoopback } from "./sockets.ts";

export interface RecordedPage {
  readonly file: string;
  readonly url: string;
}

export function toRecorder(
  { root, base }: ResolvedConfig,
  pages: () => Promise<readonly RecordedPage[]>,
): Connect.NextHandleFunction {
  return async ({ url = "", headers, socket }, response, next) => {
    // Another machine could not reach the recorder.
    if (headers["sec-fetch-dest"] !== "document" || !isLoopback(socket.remoteAddress ?? "")) return next();
    const [, path, search] = /^([^?]*)(.*)$/s.exec(url) as RegExpExecArray;
    if (new URLSearchParams(search).get("ticktape") === "off") return next();
    const asked = resolve(root, unescapeUrl(path).replace(/\/$/, "/index.html").slice(base.length));
    const page = (await pages()).find(({ file }) => file === asked);
    if (!page) return next();
    response.writeHead(307, { Location: page.url + search, "Cache-Control": "no-store" });
    response.end();
  };
}

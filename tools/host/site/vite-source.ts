/**
 * A page's files from a Vite dev server. Recording and replay both come through here, so both get the same code. Vite's
 * client is left out: nothing may change or reload a page in the middle of a run.
 */
import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import MagicString from "magic-string";
import { unlessThrows } from "../../../src/values/internal.ts";
import { isInside } from "../terminal/is-inside.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { shownPath } from "../terminal/words.ts";
import type { ViteCall } from "./find-vite.ts";
import { importsOf, isScript, type Tag, tagsOf } from "./markup.ts";
import { isHidden, notFound, SITE, type Source, type SourceFiles, urlPathOf } from "./source.ts";

/** What Vite's modules import from its client. */
const CLIENT = `import "./env";
const styles = new Map();
export function updateStyle(id, css) {
  if (!styles.has(id)) styles.set(id, document.head.appendChild(document.createElement("style")));
  styles.get(id).textContent = css;
}
export const removeStyle = (id) => styles.get(id)?.remove();
export const createHotContext = () => new Proxy({ data: {} }, { get: (hot, key) => hot[key] ?? (() => {}) });
export const injectQuery = (url, query) =>
  /^[./]/.test(url) ? url.replace(/^([^?#]*)(\\?)?/, (_, path, more) => path + "?" + query + (more ? "&" : "")) : url;
export class ErrorOverlay {}`;

/** Vite marks the URL of a module that was edited while it ran. */
const EDIT_TIME = /\?t=\d{13}(?=["'])|(?<=\?)t=\d{13}&|&t=\d{13}/g;
/** The optimiser starts again each time that it meets a new package, and then every package's URL changes. */
const MAX_CRAWLS = 8;

interface ViteServer {
  /** With Vite's base. */
  readonly url: string;
  readonly root: string;
  close(): Promise<void>;
}

export async function startVite(call: ViteCall, watches: boolean): Promise<ViteServer> {
  const answer = Promise.withResolvers<ViteServer | { readonly problem: string }>();
  const script = fileURLToPath(new URL("vite-server.js", import.meta.url));
  const child = Bun.spawn([Bun.which("node") ?? process.execPath, script, JSON.stringify(call)], {
    cwd: call.cwd,
    env: { ...process.env, NODE_ENV: "development", TICKTAPE_OWN_VITE: "1", TICKTAPE_WATCH: watches ? "1" : "" },
    stdio: ["ignore", "ignore", "inherit"],
    serialization: "json",
    ipc: answer.resolve,
    onExit: () => answer.resolve({ problem: "it ended" }),
  });
  async function close(): Promise<void> {
    child.kill("SIGKILL");
    await child.exited;
  }
  const server = await answer.promise;
  if (!("problem" in server)) return { ...server, close };
  await close();
  throw new UsageError(`Vite serves this page, and cannot start in ${shownPath(call.cwd)}: ${server.problem}`);
}

export function viteSource(vite: ViteServer, { page, observe }: SourceFiles, watches: boolean): Source {
  const { origin, pathname: base } = new URL(vite.url);
  const root = realpathSync.native(vite.root);
  function pathOf(given: string): string {
    const file = unlessThrows(() => realpathSync.native(given)) ?? given;
    return base + urlPathOf(isInside(root, file) ? relative(root, file) : join("@fs", file));
  }
  function fileOf(path: string): string {
    const way = (unlessThrows(() => decodeURIComponent(path)) ?? path).slice(base.length);
    return way.startsWith("@fs/") ? resolve(way.replace(/^@fs(\/(?=\w:))?/, "")) : join(root, way);
  }
  const path = pathOf(page).replace(/\/index\.html$/, "/");
  const observePath = observe && pathOf(observe);
  let scripts = new Map<string, MagicString>();
  let steady: Promise<string> | undefined;

  async function ask({ pathname, search }: URL, accept: string): Promise<Response> {
    // A linked package may lie under a hidden folder.
    const way = relative(root, fileOf(pathname)).replace(/^\.\..*node_modules/, "");
    if (isHidden(way) || pathname.includes("/__open-in-editor")) return notFound();
    // The certificate of a dev server is its own.
    const options = { headers: { accept }, redirect: "manual", tls: { rejectUnauthorized: false } } as const;
    return fetch(origin + pathname + search, options);
  }

  async function textOf(url: URL, accept = "text/javascript"): Promise<string> {
    if (url.pathname === `${base}@vite/client`) return CLIENT;
    const response = await ask(url, accept);
    const text = await response.text();
    if (response.ok) return text.replace(EDIT_TIME, "");
    const message = /"message":("(?:[^"\\]|\\.)*")/.exec(text)?.[1];
    const cause = message
      ? JSON.parse(message)
      : response.status === 404
        ? "it is missing or hidden"
        : response.statusText;
    throw new UsageError(`Vite cannot serve ${url.pathname}: ${cause}`, { cause: response.status });
  }

  /** Asks for all that the page can import, so that the optimiser has met every package before a browser does. */
  async function crawl(): Promise<{ html: string; found: typeof scripts; isStale: boolean }> {
    const pageUrl = new URL(SITE + path);
    const html = await textOf(pageUrl, "text/html");
    const [found, seen] = [new Map<string, MagicString>(), new Set<string>()];
    let isStale = false;
    async function visit(specifier: string | undefined, from: URL): Promise<void> {
      const url = specifier && URL.parse(specifier, from.href);
      if (!url || url.origin !== SITE || seen.has(url.href)) return;
      seen.add(url.href);
      const code = await textOf(url).catch((error) => {
        if (error.cause !== 504) throw error;
        isStale = true;
        return "";
      });
      found.set(url.pathname + url.search, new MagicString(code));
      await visitImports(code, url);
    }
    async function visitImports(code: string, from: URL): Promise<void> {
      const imports = importsOf(code, from.pathname).filter(({ n = "", a }) => /^\.{0,2}\//.test(n) && a < 0);
      // What is imported later fails then, if it is ever asked for.
      await Promise.all(imports.map(({ n, d }) => (d < 0 ? visit(n, from) : visit(n, from).catch(() => {}))));
    }
    const visitTag = ({ attributes: { src }, text }: Tag): Promise<void> =>
      src ? visit(src, pageUrl) : visitImports(text, pageUrl);
    await Promise.all([...tagsOf(html).filter(isScript).map(visitTag), visit(observePath, pageUrl)]);
    return { html, found, isStale };
  }

  async function settle(): Promise<string> {
    for (let left = MAX_CRAWLS; left > 0; left--) {
      const before = scripts;
      const { html, found, isStale } = await crawl();
      scripts = found;
      if (!isStale && [...found.keys()].every((key) => before.has(key))) return html;
    }
    throw new UsageError("Vite keeps finding new packages; list them under optimizeDeps.include in its config");
  }

  return {
    path,
    observePath,
    async page() {
      if (watches || !steady) steady = settle();
      return new MagicString(await steady);
    },
    script: async (url) => scripts.get(url.pathname + url.search) ?? new MagicString(await textOf(url)),
    async asset(url) {
      // For any type, Vite would answer a missing file with the page.
      const response = await ask(url, url.pathname.endsWith(".css") ? "text/css" : "application/octet-stream");
      const headers = { "Content-Type": response.headers.get("Content-Type") ?? "application/octet-stream" };
      return response.ok ? new Response(await response.bytes(), { headers }) : notFound();
    },
    fileAt: (at) => (at === path ? page : [fileOf(at), join(root, "public", at)].find((file) => existsSync(file))),
    close: vite.close,
  };
}

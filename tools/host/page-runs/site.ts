/**
 * A page's files, as a browser gets them: with our script in front of the page's own, and each `import()` in our hands.
 * Hidden files are never served. A script that is missing or broken becomes one that throws, so it cannot pass.
 */
import { realpathSync } from "node:fs";
import type MagicString from "magic-string";
import { FRAME_TAGS, type OutsideTag } from "../../../src/pixi/page/protocol.ts";
import { SOURCE } from "../project/sources.ts";
import { findVite } from "../site/find-vite.ts";
import { FolderSource } from "../site/folder-source.ts";
import { importsOf, isScript, type Tag, tagsOf } from "../site/markup.ts";
import { SITE, type Source, type SourceFiles } from "../site/source.ts";
import { sourceStack } from "../site/source-stack.ts";
import { startVite, viteSource } from "../site/vite-source.ts";
import { isInside } from "../terminal/is-inside.ts";
import { UsageError } from "../terminal/usage-error.ts";

/**
 * Takes the place of the word `import` in a call. The arguments are evaluated where they stand, as they may hold an
 * `await`. It starts with a name, since a parenthesis would join a line that has no semicolon. A worker may lack the hook.
 */
const HELD_IMPORT = "Object((s,o)=>(globalThis.__ticktapeImport??(f=>f()))(()=>import(s,o)))";

/** As the lexer numbers it. */
const DYNAMIC_IMPORT = 2;

export interface Site {
  /** The path of the page, and of the user's `observe`. */
  readonly path: string;
  readonly observePath?: string;
  /** `script` is the address of ours. */
  respond(request: Request, script: string): Promise<Response>;
  /** A browser's stack, with the project's own files and lines. */
  sourceStack(stack: string, origin: string): Promise<string>;
  close(): Promise<void>;
}

/** `watches` is for a server that outlives edits: each load of the page gets the files as they are then. */
export async function openSite(files: SourceFiles, { watches = false } = {}): Promise<Site> {
  const source = await sourceOf(files, watches);
  const { path, observePath } = source;
  const served = new Map<string, MagicString>();
  const finished = new WeakMap<MagicString, string>();

  async function page(script: string): Promise<string> {
    const html = await source.page();
    prepare(html, script);
    served.set(path, html);
    return html.toString();
  }
  async function code(url: URL): Promise<string> {
    const text = await source.script(url);
    if (!finished.has(text)) finished.set(text, holdImports(text, url.pathname).toString());
    served.set(url.pathname + url.search, text);
    return finished.get(text) as string;
  }

  return {
    path,
    observePath,
    async respond(request, script) {
      const { pathname, search } = new URL(request.url);
      const url = new URL(SITE + pathname + search);
      const use = request.headers.get("Sec-Fetch-Dest") ?? (SOURCE.test(pathname) ? "script" : "");
      if (/script|worker|worklet/.test(use)) return asText("javascript", await code(url).catch(throwing));
      if (source.fileAt(pathname) !== files.page) return source.asset(url);
      const failing = (error: unknown): string =>
        `<!doctype html><script src="${script}"></script><body><script>${throwing(error, true)}</script>`;
      return asText("html", await page(script).catch(failing));
    },
    sourceStack: (stack, origin) => sourceStack(stack, origin, { source, served, root: files.root }),
    close: () => source.close(),
  };
}

async function sourceOf(files: SourceFiles, watches: boolean): Promise<Source> {
  const call = findVite(files);
  if (!call) return new FolderSource(files);
  const server = await startVite(call, watches);
  if (isInside(realpathSync.native(server.root), realpathSync.native(files.page)))
    return viteSource(server, files, watches);
  await server.close();
  return new FolderSource(files);
}

function prepare(html: MagicString, script: string): void {
  // The doctype must stay first.
  const [start] = /^(\s|<!--[\s\S]*?-->|<\?xml[^>]*>)*(<!doctype[^>]*>)?/i.exec(html.original) as RegExpExecArray;
  const tags = tagsOf(html.original);
  const outside = tags.flatMap(outsideOf);
  const told = outside.length > 0 ? ` data-tags="${encodeURIComponent(JSON.stringify(outside))}"` : "";
  html.appendLeft(start.length, `<script src="${script}"${told}></script>`);
  for (const tag of tags) {
    if (isScript(tag)) holdImports(html, "a script in the page", tag.text, tag.textAt);
    // Else such scripts would run in the order in which they arrive.
    const race = isScript(tag) && tag.place.attrs?.async;
    if (race) html.update(race.startOffset, race.endOffset, "defer");
    // Both would refuse a script that we have added or changed.
    const isPolicy = /^content-security-policy$/i.test(tag.attributes["http-equiv"] ?? "");
    const guard = tag.place.attrs?.[isPolicy ? "http-equiv" : "integrity"];
    if (guard) html.remove(guard.startOffset, guard.endOffset);
  }
}

/** A browser does not say on which line a tag stands, so our script is told of those that it may have to name. */
function outsideOf({ name, attributes, place }: Tag): OutsideTag[] {
  const url = (/stylesheet/i.test(attributes.rel ?? "") ? attributes.href : attributes.src) ?? "";
  const isOutside = FRAME_TAGS.some((frame) => frame === name) || /^\s*(https?:)?\/\//i.test(url);
  return isOutside ? [{ name, url, line: place.startLine }] : [];
}

function holdImports(text: MagicString, name: string, code = text.original, at = 0): MagicString {
  const calls = importsOf(code, name).filter(({ t }) => t === DYNAMIC_IMPORT);
  for (const { ss } of calls) text.update(at + ss, at + ss + "import".length, HELD_IMPORT);
  return text;
}

/** The code that reports a problem in the page. */
function throwing(error: unknown, isShown = false): string {
  if (!(error instanceof UsageError)) throw error;
  const message = JSON.stringify(error.message).replaceAll("<", "\\u003c");
  return `${isShown ? `document.body.append(${message});` : ""}throw Object.assign(new Error(${message}), { stack: "" });`;
}

function asText(type: string, text: string): Response {
  return new Response(text, {
    headers: { "Content-Type": `text/${type}; charset=utf-8`, "Cache-Control": "no-store" },
  });
}

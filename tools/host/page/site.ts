/** A page's files, as a browser gets them: with our script in front of the page's own. Hidden files are never served. */
import { statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { unlessThrows } from "../../../src/values/internal.ts";
import { staysInside } from "../terminal/is-inside.ts";
import type { PageFiles } from "./page-calls.ts";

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

export async function openSite({ page, observe, root }: PageFiles): Promise<Site> {
  const pathOf = (file: string): string => encodeURI(`/${relative(root, file).replaceAll("\\", "/")}`);
  /** A page may have been written to be served from its own folder. */
  function fileAt(path: string): string | undefined {
    const name = unlessThrows(() => decodeURIComponent(path));
    if (name === undefined || /[/\\]\./.test(name)) return undefined;
    const files = [root, dirname(page), join(root, "public")].map((folder) => join(folder, name));
    return files.find((file) => unlessThrows(() => staysInside(root, file) && statSync(file).isFile()));
  }
  return {
    path: pathOf(page),
    observePath: observe && pathOf(observe),
    async respond(request, script) {
      const file = fileAt(new URL(request.url).pathname);
      if (file === undefined) return new Response("not found", { status: 404 });
      if (file !== page) return new Response(Bun.file(file));
      const html = withScript(await Bun.file(file).text(), script);
      return new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } });
    },
    async sourceStack(stack, origin) {
      const url = new RegExp(`${origin.replaceAll(".", "\\.")}(/[^\\s?:]*)[^\\s:]*`, "g");
      return stack.replace(url, (whole, path) => fileAt(path) ?? whole);
    },
    async close() {},
  };
}

/** Right after the doctype, which must stay first. */
export function withScript(html: string, script: string): string {
  return html.replace(
    /^(\s|<!--[\s\S]*?-->)*(<!doctype[^>]*>)?/i,
    (start) => `${start}<script src="${script}"></script>`,
  );
}

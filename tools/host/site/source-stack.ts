/** Takes a browser's stack back to the project's files: through our edits, and then through the script's own source map. */
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { AnyMap, type DecodedSourceMap, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { parseStack } from "error-stack-parser-es/lite";
import type MagicString from "magic-string";
import { OWN_PATH } from "../../../src/pixi/page/protocol.ts";
import { unlessThrows } from "../../../src/values/internal.ts";
import { SITE, type Source } from "./source.ts";

interface Maps {
  readonly edits?: TraceMap;
  readonly own?: { readonly map: TraceMap; readonly folder: string };
}

const maps = new WeakMap<MagicString, Promise<Maps>>();

/** In V8's form, whichever browser it came from, and without our script's frames. `served` is by path and query. */
export async function sourceStack(
  stack: string,
  origin: string,
  { source, served, root }: { source: Source; served: ReadonlyMap<string, MagicString>; root: string },
): Promise<string> {
  async function placeOf(url: URL, line: number, column: number): Promise<string> {
    const text = served.get(url.pathname + url.search) ?? served.get(url.pathname);
    if (text && !maps.has(text)) maps.set(text, mapsOf(text, url, source, root));
    const { edits, own } = (text && (await maps.get(text))) ?? {};
    // A stack counts columns from 1, and a map from 0.
    const given = { line, column: column - 1 };
    const unedited = edits && originalPositionFor(edits, given);
    const at = unedited?.line ? unedited : given;
    const found = own && originalPositionFor(own.map, at);
    if (own && found?.source) {
      const name = found.source.replace(/^webpack:\/\/[^/]*\//, "");
      const file = [resolve(own.folder, name), resolve(root, name)].find((path) => existsSync(path));
      if (file) return `${file}:${found.line}:${found.column + 1}`;
    }
    return `${source.fileAt(url.pathname) ?? url.pathname}:${at.line}:${at.column + 1}`;
  }
  const frames = (unlessThrows(() => parseStack(stack)) ?? []).map(async ({ function: name, file, line, col }) => {
    if (!file?.startsWith(`${origin}/`) || file.startsWith(origin + OWN_PATH) || !line) return "";
    const place = await placeOf(new URL(SITE + file.slice(origin.length)), line, col ?? 1);
    return `\n    at ${name ? `${name} (${place})` : place}`;
  });
  return `Error${(await Promise.all(frames)).join("")}`;
}

async function mapsOf(text: MagicString, url: URL, source: Source, root: string): Promise<Maps> {
  const decoded = text.hasChanged() && text.generateDecodedMap({ hires: "boundary", source: "text" });
  const edits = decoded ? new TraceMap(decoded as DecodedSourceMap) : undefined;
  const named = [...text.original.matchAll(/^\/\/[#@] sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
  const mapUrl = named && URL.parse(named, url.href);
  if (!mapUrl || (mapUrl.origin !== SITE && mapUrl.protocol !== "data:")) return { edits };
  const json = await (await (mapUrl.origin === SITE ? source.asset(mapUrl) : fetch(mapUrl))).text();
  const map = unlessThrows(() => new AnyMap(json));
  const beside = source.fileAt((mapUrl.origin === SITE ? mapUrl : url).pathname);
  return { edits, own: map && { map, folder: beside ? dirname(beside) : root } };
}

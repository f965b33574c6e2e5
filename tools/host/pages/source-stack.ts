/** Turns a browser's stack into places in the game's own files, by the source map beside each of the page's scripts. */
import { isIgnored, originalPositionFor, sourceContentFor, TraceMap } from "@jridgewell/trace-mapping";
import { parseStack, type StackFrameLite } from "error-stack-parser-es/lite";

const maps = new Map<string, Promise<TraceMap | undefined>>();

/**
 * Each is like `game.ts:18:5`, innermost first. The map's ignore list, which has ticktape and the packages, is left
 * out. It never rejects: with no map, as in an export, there are no places.
 */
export async function sourceStack(stack = ""): Promise<string[]> {
  return (await originsOf(stack)).map(({ place }) => place);
}

export interface Excerpt {
  readonly place: string;
  readonly lines: readonly { readonly line: number; readonly text: string; readonly isIt: boolean }[];
}

/** The innermost of those places, and its line of source with `context` more on each side. */
export async function sourceExcerpt(stack: string | undefined, context: number): Promise<Excerpt | undefined> {
  const [origin] = await originsOf(stack ?? "");
  if (!origin) return undefined;
  const first = Math.max(origin.line - context, 1);
  const texts = origin.content?.split(/\r?\n/).slice(first - 1, origin.line + context) ?? [];
  const lines = texts.map((text, index) => ({ line: first + index, text, isIt: first + index === origin.line }));
  return { place: origin.place, lines };
}

interface Origin {
  readonly place: string;
  readonly line: number;
  /** The text of its whole file. */
  readonly content: string | null;
}

async function originsOf(stack: string): Promise<Origin[]> {
  const origins = await Promise.all(parseStack(stack).map(originOf));
  return origins.filter((origin) => origin !== undefined);
}

async function originOf({ file, line, col }: StackFrameLite): Promise<Origin | undefined> {
  if (!line || !col || !file?.startsWith(`${location.origin}/`)) return undefined;
  if (!maps.has(file)) maps.set(file, mapOf(file));
  const map = await maps.get(file);
  if (!map) return undefined;
  // A stack counts columns from 1, and a map from 0.
  const found = originalPositionFor(map, { line, column: col - 1 });
  if (found.source === null || isIgnored(map, found.source)) return undefined;
  const place = `${found.source}:${found.line}:${found.column + 1}`;
  return { place, line: found.line, content: sourceContentFor(map, found.source) };
}

async function mapOf(script: string): Promise<TraceMap | undefined> {
  try {
    return new TraceMap(await (await fetch(`${new URL(script).pathname}.map`)).text());
  } catch {
    return undefined;
  }
}

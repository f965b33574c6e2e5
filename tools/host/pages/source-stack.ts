/** Turns a browser's stack into places in the game's own files, by the source map beside each of the page's scripts. */
import { isIgnored, originalPositionFor, sourceContentFor, TraceMap } from "@jridgewell/trace-mapping";
import { parseStack, type StackFrameLite } from "error-stack-parser-es/lite";

const maps = new Map<string, Promise<TraceMap | undefined>>();

export interface Origin {
  /** Like `game.ts:18:5`. */
  readonly place: string;
  readonly line: number;
  /** The text of its whole file. */
  readonly content: string | null;
}

/**
 * Innermost first. The map's ignore list, which has ticktape and the packages, is left out. It never rejects: with no
 * map, as in an export, there are none.
 */
export async function originsOf(stack = ""): Promise<Origin[]> {
  const origins = await Promise.all(parseStack(stack).map(originOf));
  return origins.filter((origin) => origin !== undefined);
}

export async function sourceStack(stack?: string): Promise<string[]> {
  return (await originsOf(stack)).map(({ place }) => place);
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

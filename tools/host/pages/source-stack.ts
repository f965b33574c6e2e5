/** Turns a browser's stack into places in the game's own files, by the source map beside each of the page's scripts. */
import { isIgnored, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { parseStack, type StackFrameLite } from "error-stack-parser-es/lite";

const maps = new Map<string, Promise<TraceMap | undefined>>();

/**
 * Each is like `game.ts:18:5`, innermost first. The map's ignore list, which has ticktape and the packages, is left
 * out. It never rejects: with no map, as in an export, there are no places.
 */
export async function sourceStack(stack = ""): Promise<string[]> {
  const places = await Promise.all(parseStack(stack).map(placeOf));
  return places.filter((place) => place !== undefined);
}

async function placeOf({ file, line, col }: StackFrameLite): Promise<string | undefined> {
  if (!line || !col || !file?.startsWith(`${location.origin}/`)) return undefined;
  if (!maps.has(file)) maps.set(file, mapOf(file));
  const map = await maps.get(file);
  if (!map) return undefined;
  // A stack counts columns from 1, and a map from 0.
  const found = originalPositionFor(map, { line, column: col - 1 });
  if (found.source === null || isIgnored(map, found.source)) return undefined;
  return `${found.source}:${found.line}:${found.column + 1}`;
}

async function mapOf(script: string): Promise<TraceMap | undefined> {
  try {
    return new TraceMap(await (await fetch(`${new URL(script).pathname}.map`)).text());
  } catch {
    return undefined;
  }
}

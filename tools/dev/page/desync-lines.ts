/** The lines behind a desync, which only a page with source maps can give. */
import type { Desync } from "../../../src/net/index.ts";
import { ownWritesBehind } from "../../../src/net/internal.ts";
import { differenceWords } from "../../../src/replay/internal.ts";
import { sourceStack } from "../../host/pages/source-stack.ts";

const MAX_LINES = 5;

/** The other player's writes are not known here, so it names each line that wrote the field, and blames none. */
export async function desyncLines(desync: Desync): Promise<string | undefined> {
  const own = ownWritesBehind(desync);
  const stacks = await Promise.all(own?.stacks.map(sourceStack) ?? []);
  const places = [...new Set(stacks.flatMap((places) => places.slice(0, 1)))];
  if (!own || places.length === 0) return undefined;
  const more = places.length > MAX_LINES ? ` and ${places.length - MAX_LINES} more` : "";
  const { subject } = differenceWords(own.place, "match");
  return `In this window, that system writes ${subject} at ${places.slice(0, MAX_LINES).join(", ")}${more}.`;
}

/** In a fresh process: the lines that take an approximated result from `Math`, or from `**` in a package, while the game loads. */
import { defineTask } from "../host/runner/task.ts";
import { framesOf, placesOf } from "../host/terminal/stack.ts";
import { shownPath } from "../host/terminal/words.ts";
import { originalPlace } from "./rewrite-sources.ts";
import { skewMath, skewPowers } from "./surroundings.ts";

const OWN_FRAME = /^native:|[\\/]audit[\\/](surroundings|power-watch|math-at-load-task)\.[jt]s:/;
/** A stack is slow to take, and a table may have millions of entries. */
const MAX_STACKS = 20_000;

export default defineTask(import.meta.url, async (_: undefined, { load }): Promise<string[]> => {
  const lines = new Set<string>();
  let stacks = 0;
  const note = (name: string): void => {
    if (stacks++ >= MAX_STACKS) return;
    const place = placesOf(framesOf(new Error().stack)).find((candidate) => !OWN_FRAME.test(candidate));
    if (place) lines.add(`${name} at ${shownPath(originalPlace(place))}`);
  };
  skewMath(note);
  skewPowers(note);
  await load();
  return [...lines];
});

/** Follows imports from the listed files. Behind a barrel it takes only what is used, and what has effects as it loads. */
import { ALL, type Outline } from "./outline.ts";

/** `through` is a name that `export *` may or may not find here; `loaded` asks for nothing. */
type Need = "named" | "through" | "loaded";

/** Each file with the shortest chain of imports that ends in it. One without an outline is left out. */
export function usedFiles(
  listed: readonly string[],
  outlineOf: (path: string) => Outline | undefined,
): Map<string, string[]> {
  const used = new Map<string, string[]>();
  const asked = new Set<string>();
  const queue: { path: string; chain: string[]; need: Need; name?: string }[] = [];
  function ask(from: readonly string[], path: string, need: Need, name?: string): void {
    const key = JSON.stringify([path, need, name]);
    if (!asked.has(key)) queue.push({ path, chain: [...from, path], need, name });
    asked.add(key);
  }
  for (const path of listed) ask([], path, "named", ALL);
  // An array's iterator also visits what is pushed meanwhile, so this walk is breadth-first.
  for (const { path, chain, need, name } of queue) {
    const outline = outlineOf(path);
    if (!outline) continue;
    const isOwn = name !== undefined && outline.exports.includes(name);
    const isOnTheWay = need === "through" && outline.links.some(({ as }) => as === ALL);
    const isNew = !used.has(path) && (need === "named" || isOwn || isOnTheWay || outline.hasEffects);
    if (isNew) used.set(path, chain);
    for (const link of outline.links) {
      const isWanted = link.as === undefined ? isNew : name === ALL || link.as === name;
      if (isWanted) ask(chain, link.source, "named", link.name);
      else if (link.as === ALL && name !== undefined && !isOwn) ask(chain, link.source, "through", name);
      else if (isNew || need !== "named") ask(chain, link.source, "loaded");
    }
  }
  return used;
}

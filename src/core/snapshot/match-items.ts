/** Tells which item of a list is which in another version of it, so that one that came or went shifts no other. */
import { isPlainObject, type Json } from "../../values/internal.ts";

const ID_KEYS = ["id", "entity"];

export interface ItemMatch {
  readonly key: string;
  /** For each item on the left, its index on the right, or -1 if it is gone. */
  readonly places: readonly number[];
}

/** Nothing, unless one key gives every item of each list a number or a string of its own. */
export function matchItems(left: readonly Json[], right: readonly Json[]): ItemMatch | undefined {
  for (const key of ID_KEYS) {
    const was = indexesBy(key, left);
    const now = was && indexesBy(key, right);
    if (!was || !now) continue;
    // A new id that stands just where a lost one stood is a changed field of one item.
    const fresh = new Set([...now].flatMap(([id, index]) => (was.has(id) ? [] : index)));
    return { key, places: [...was].map(([id, index]) => now.get(id) ?? (fresh.has(index) ? index : -1)) };
  }
  return undefined;
}

function indexesBy(key: string, items: readonly Json[]): Map<Json, number> | undefined {
  const indexes = new Map<Json, number>();
  for (const item of items) {
    const id = isPlainObject(item) ? item[key] : undefined;
    if ((typeof id !== "number" && typeof id !== "string") || indexes.has(id)) return undefined;
    indexes.set(id, indexes.size);
  }
  return indexes;
}

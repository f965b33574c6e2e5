/** How the place of a write relates to that of a difference or a read. One may be a part of the other. */
import type { Place } from "../playback/system-writes.ts";

export function placeOf({ kind, entity, path }: Place): Place {
  return { kind, ...(entity !== undefined && { entity }), path };
}

export function isWithin(inner: Place, outer: Place): boolean {
  if (inner.kind !== outer.kind || inner.entity !== outer.entity) return false;
  // A stream's draws are not its parent's.
  if (inner.kind === "rng" || inner.path === outer.path) return inner.path === outer.path;
  return outer.path === "" || (inner.path.startsWith(outer.path) && ".[".includes(inner.path[outer.path.length]));
}

export function overlaps(a: Place, b: Place): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

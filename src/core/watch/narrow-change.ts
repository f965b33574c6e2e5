/** The smallest place that holds all of a change: one cell of a grid, one item that was pushed, one key of a `json` value. */
import { type Json, pathTo, stepTo } from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import type { Field } from "../fields/field.ts";
import type { Walk } from "../fields/walk.ts";

export interface Change {
  readonly path: string;
  readonly field: Field;
  /** Absent where there is no such thing. */
  readonly was: Cell | undefined;
  readonly now: Cell | undefined;
}

/** Gives nothing if the two are equal. */
export function narrowChange(change: Change): Change | undefined {
  const { field, was, now } = change;
  if (Object.is(was, now)) return undefined;
  if (typeof was !== "object" || typeof now !== "object" || !was || !now) return change;
  const inner = field.walk ? itemChanges(change, field.walk) : keyChanges(change);
  return inner.length > 1 ? change : inner.at(0);
}

/** It stops at two, as does `keyChanges`. A change of size counts as one of the whole. */
function itemChanges(change: Change, walk: Walk): Change[] {
  const [was, now] = [change.was, change.now] as Cell[];
  const found: Change[] = [];
  let isResized = false;
  walk.compare(was, now, {
    resized() {
      isResized = true;
    },
    item(key, old, cell) {
      if (found.length > 1) return;
      const path = change.path + (change.field.key ? stepTo(key) : walk.stepTo(now, key as number));
      const inner = narrowChange({ path, field: walk.typeAt(key as number), was: old, now: cell });
      if (inner) found.push(inner);
    },
  });
  return isResized && walk.count(now) !== walk.count(was) + 1 ? [change] : found;
}

function keyChanges(change: Change): Change[] {
  const [was, now] = [change.was, change.now] as Record<string, Json>[];
  const isList = Array.isArray(was);
  if (isList !== Array.isArray(now)) return [change];
  const found: Change[] = [];
  for (const key of new Set([...Object.keys(was), ...Object.keys(now)])) {
    const [old, value] = [was, now].map((side) => (Object.hasOwn(side, key) ? side[key] : undefined));
    const path = pathTo(change.path, isList ? Number(key) : key);
    const inner = narrowChange({ path, field: change.field, was: old, now: value });
    if (inner && found.push(inner) > 1) break;
  }
  return found;
}

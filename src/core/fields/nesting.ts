/**
 * A field's value nests no deeper than a load accepts. A load sees plain data, where a collection is a level like any
 * other, so the collections around a `json` value count towards its limit.
 */
import { cached, fail, isScalar, type Json, MAX_JSON_DEPTH } from "../../values/internal.ts";
import type { Cell, CollectionNode } from "./cell.ts";
import type { Field } from "./field.ts";

type Nested = Pick<Field, "kind" | "walk">;

// ticktape-allow module-state: a cache of a pure function of a frozen value
const JSON_DEPTHS = new WeakMap<object, number>();

/** How deep a value of this type could be, were each `json` in it at its own limit. */
export function maxDepthOf({ kind, walk }: Nested): number {
  if (walk) return walk.levels + greatest(walk.types, ({ maxDepth }) => maxDepth);
  return kind === "json" ? MAX_JSON_DEPTH : 0;
}

/** Returns a cell that has `levels` around it, unless that makes it too deep. */
export function expectShallow(type: Nested & Pick<Field, "maxDepth">, cell: Cell, levels: number, place: string): Cell {
  const room = MAX_JSON_DEPTH - levels;
  if (type.maxDepth <= room || depthOf(type, cell) <= room) return cell;
  return fail(
    "bad-value",
    `${place} is nested more than ${MAX_JSON_DEPTH} deep, counting the collections of its field`,
  );
}

function depthOf({ walk }: Nested, cell: Cell): number {
  if (!walk) return depthOfJson(cell as Json);
  const deepestIn = ({ cells }: CollectionNode): number =>
    greatest(cells, (inner, index) => depthOf(walk.typeAt(index), inner));
  return walk.levels + greatest([...new Set(walk.leavesOf(cell))], deepestIn);
}

function depthOfJson(value: Json): number {
  return isScalar(value) ? 0 : cached(JSON_DEPTHS, value, () => 1 + greatest(Object.values(value), depthOfJson));
}

function greatest<T>(items: ArrayLike<T>, measure: (item: T, index: number) => number): number {
  let most = 0;
  for (let index = 0; index < items.length; index++) most = Math.max(most, measure(items[index], index));
  return most;
}

/**
 * A field's value nests no deeper than a load accepts. A load sees plain data, where a collection is a level like any
 * other, so the collections around a `json` value count towards its limit.
 */
import { fail } from "../values/failure.ts";
import { isScalar, type Json, MAX_JSON_DEPTH } from "../values/json-value.ts";
import type { Cell, CollectionNode, GridNode, Items } from "./cell.ts";
import type { Field } from "./field.ts";

type Nested = Pick<Field, "kind" | "item" | "shape">;

// ticktape-allow module-state: a cache of a pure function of a frozen value
const JSON_DEPTHS = new WeakMap<object, number>();

/** What a collection puts around its items. A grid is an object, its rows and one row. */
export function levelsOf({ kind }: Nested): number {
  return kind === "grid" ? 3 : 1;
}

/** How deep a value of this type could be, were each `json` in it at its own limit. */
export function maxDepthOf(type: Nested): number {
  if (type.item) return levelsOf(type) + type.item.maxDepth;
  if (type.shape) return levelsOf(type) + greatest(type.shape.slots, ({ field }) => field.maxDepth);
  return type.kind === "json" ? MAX_JSON_DEPTH : 0;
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

function depthOf(type: Nested, cell: Cell): number {
  const { item, shape } = type;
  if (!item && !shape) return depthOfJson(cell as Json);
  const deepestIn = ({ cells }: CollectionNode): number =>
    greatest(cells, (inner, index) => depthOf(item ?? (shape?.slots[index].field as Field), inner));
  const nodes = type.kind === "grid" ? [...new Set((cell as GridNode).cells)] : [cell as Items];
  return levelsOf(type) + greatest(nodes, deepestIn);
}

function depthOfJson(value: Json): number {
  if (isScalar(value)) return 0;
  const depth = JSON_DEPTHS.get(value) ?? 1 + greatest(Object.values(value), depthOfJson);
  JSON_DEPTHS.set(value, depth);
  return depth;
}

function greatest<T>(items: ArrayLike<T>, measure: (item: T, index: number) => number): number {
  let most = 0;
  for (let index = 0; index < items.length; index++) most = Math.max(most, measure(items[index], index));
  return most;
}

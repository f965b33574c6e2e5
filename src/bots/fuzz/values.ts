/** Values for generated actions. Each fits its field and is finite, and many are taken from the world, so that they hit. */
import type { Field, GridData, Json, Point, Rng } from "../../core/index.ts";
import { type CollectionKind, type FieldGroup, type Shape, type SimReader, writeGrid } from "../../core/internal.ts";
import { attempt, MAX_POINTER } from "../../values/internal.ts";

const EDGES = [-1, 255, 256, 1000, 65_536];
const LOOKS = 8;
/** The most items that a collection gets. Each level of nesting has a quarter of the one around it. */
const MOST_ITEMS = 32;

export function valueFor(field: Field, rng: Rng, world?: SimReader, most = MOST_ITEMS): unknown {
  if (field.options) return rng.pick(field.options);
  const value = field.walk
    ? collectionFor(field, rng, world, most)
    : ((world && seenFor(field, rng, world)) ?? madeUpFor(field, rng));
  return fits(field, value) ? value : field.initial;
}

/** Most draws for a narrow integer miss it, and an error for each would cost more than the tick. */
export function fits({ bounds, toCell }: Field, value: unknown): boolean {
  if (!bounds) return attempt(() => toCell(value, "")).ok;
  return typeof value === "number" && Number.isInteger(value) && value >= bounds.min && value <= bounds.max;
}

function collectionFor(field: Field, rng: Rng, world: SimReader | undefined, most: number): object {
  const { key, shape, initial } = field;
  if (shape) {
    // A record that the world holds has values that belong together, such as an item's name and its price.
    const seen = world && rng.chance(0.3) ? recordLike(shape, world, rng) : undefined;
    return (
      seen ??
      Object.fromEntries(shape.namedFields.map((named) => [named.name, valueFor(named.field, rng, world, most)]))
    );
  }
  const next = (of = field.item as Field): unknown => valueFor(of, rng, world, Math.ceil(most / 4));
  const length = rng.int(0, Math.min(rng.pick([1, 3, 3, 8, most]), most));
  switch (field.kind as Exclude<CollectionKind, "record">) {
    case "list":
      return Array.from({ length }, () => next());
    case "map":
      return Object.fromEntries(Array.from({ length }, () => [next(key), next()]));
    case "grid": {
      // Mostly of the declared size: one value, with a few others strewn over it.
      const size = rng.chance(0.8) ? (initial as GridData) : { width: rng.int(0, 4), height: rng.int(0, 4) };
      const last = Math.max(size.width * size.height - 1, 0);
      const ground = next();
      const strewn = new Map(Array.from({ length }, () => [rng.int(0, last), next()]));
      const cellOf = (index: number): unknown => (strewn.has(index) ? strewn.get(index) : ground);
      return writeGrid(size, cellOf, cellOf);
    }
  }
}

function recordLike({ names }: Shape, world: SimReader, rng: Rng): object | undefined {
  for (let look = 0; look < LOOKS; look++) {
    const value = anyValue(world, rng, names);
    if (typeof value === "object" && value !== null) return value;
  }
  return undefined;
}

/** Anywhere within reach, or exactly on something that has an `x` and a `y`: distances of zero breed NaNs. */
export function pointFor(reach: number, rng: Rng, world?: SimReader): Point {
  const group = world && rng.chance(0.3) ? anyGroup(componentsIn(world), rng) : undefined;
  if (group) {
    const row = anyRow(group, rng);
    const [x, y] = ["x", "y"].map((axis) => {
      const fieldIndex = group.shape.namedFields.findIndex(({ name }) => name === axis);
      return group.columns[fieldIndex]?.[row];
    });
    if (isCoordinate(x) && isCoordinate(y)) return { x, y };
  }
  return { x: (rng.next() * 1.2 - 0.2) * reach, y: (rng.next() * 1.2 - 0.2) * reach };
}

function isCoordinate(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_POINTER;
}

function seenFor({ kind }: Field, rng: Rng, world: SimReader): Json | undefined {
  if (kind === "json" || !rng.chance(kind === "entity" || kind === "string" ? 0.8 : 0.25)) return undefined;
  if (kind === "entity") {
    // Some of these are gone by now, which is a case that games forget.
    if (rng.chance(0.15)) return rng.int(0, world.entities.nextEntity);
    // By component first, so that the one door is picked as often as the thousand bullets.
    const group = anyGroup([world.entities.alive, ...componentsIn(world)], rng);
    return group?.holderAt?.(anyRow(group, rng));
  }
  for (let look = 0; look < LOOKS; look++) {
    const value = anyValue(world, rng);
    if (kind === "string" ? typeof value === "string" : Number.isFinite(value)) return value;
  }
  return undefined;
}

/** Mostly small, as real slots, cells and entities are, and now and then out of the ordinary. */
function madeUpFor({ kind, initial }: Field, rng: Rng): unknown {
  const small = rng.int(0, rng.pick([3, 10, 100]));
  switch (kind) {
    case "f64":
      return rng.chance(0.5) ? small : (rng.next() * 2 - 0.5) * small;
    case "i32":
      return rng.chance(0.08) ? rng.pick(EDGES) : small;
    case "u32":
      return rng.chance(0.08) ? rng.pick(EDGES) >>> 0 : small;
    case "int":
      return (initial as number) + (rng.chance(0.2) ? -small : small);
    case "entity":
      return small;
    case "string":
      return rng.pick([initial, "a", "b", String(small)]);
    default:
      return initial;
  }
}

function anyGroup(groups: readonly FieldGroup[], rng: Rng): FieldGroup | undefined {
  const used = groups.filter((group) => group.members().length > 0);
  return used.length > 0 ? rng.pick(used) : undefined;
}

function anyRow(group: FieldGroup, rng: Rng): number {
  const rows = group.members();
  return rows[rng.int(0, rows.length - 1)];
}

function componentsIn({ reader }: SimReader): FieldGroup[] {
  return reader.groups.filter(({ holderAt }) => holderAt);
}

/**
 * A field of a component or a resource, an entity's name, or a key, a place or a leaf within a collection or a `json`
 * field. It stops at a record whose fields have these `names`, and copies no other collection.
 */
function anyValue({ reader }: SimReader, rng: Rng, names?: string): Json | undefined {
  const groups = reader.groups.filter(({ columns }) => columns.length > 0);
  const group = anyGroup(groups, rng);
  if (!group) return undefined;
  const fieldIndex = rng.int(0, group.columns.length - 1);
  let { field } = group.shape.namedFields[fieldIndex];
  let cell = group.columns[fieldIndex][anyRow(group, rng)];
  while (field.walk) {
    const { walk, shape } = field;
    if (names !== undefined && shape?.names === names) return field.fromCell(cell) as Json;
    if (walk.count(cell) === 0) return undefined;
    const index = rng.int(0, walk.count(cell) - 1);
    if (!shape && rng.chance(0.4)) {
      const address = walk.addressOf(cell, index);
      return address.length === 1 ? address[0] : rng.pick(address);
    }
    cell = walk.cellAt(cell, index);
    field = walk.typeAt(index);
  }
  let value = field.fromCell(cell) as Json;
  while (typeof value === "object" && value !== null) {
    const entries = Object.entries(value);
    if (entries.length === 0) return undefined;
    const [key, item] = rng.pick(entries);
    value = !Array.isArray(value) && rng.chance(0.4) ? key : item;
  }
  return value;
}

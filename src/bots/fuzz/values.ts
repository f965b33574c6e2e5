/** Values for generated actions. Each fits its field and is finite, and many are taken from the world, so that they hit. */
import type { Field, Json, Point, Rng } from "../../core/index.ts";
import { attempt, MAX_POINTER, type Store, type Table } from "../../core/internal.ts";

const EDGES = [-1, 255, 256, 1000, 65_536];
const LOOKS = 8;

export function valueFor(field: Field, rng: Rng, world?: Store): unknown {
  if (field.options) return rng.pick(field.options);
  const value = (world && seenFor(field, rng, world)) ?? madeUpFor(field, rng);
  return attempt(() => field.toCell(value, "")).ok ? value : field.initial;
}

/** Anywhere within reach, or exactly on something that has an `x` and a `y`: distances of zero breed NaNs. */
export function pointFor(reach: number, rng: Rng, world?: Store): Point {
  const table = world && rng.chance(0.3) ? anyTable(world.components, rng) : undefined;
  if (table) {
    const row = anyRow(table, rng);
    const [x, y] = ["x", "y"].map((axis) => {
      const slot = table.stored.shape.slots.findIndex(({ name }) => name === axis);
      return table.columns[slot]?.[row];
    });
    if (isCoordinate(x) && isCoordinate(y)) return { x, y };
  }
  return { x: (rng.next() * 1.2 - 0.2) * reach, y: (rng.next() * 1.2 - 0.2) * reach };
}

function isCoordinate(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) <= MAX_POINTER;
}

function seenFor({ kind }: Field, rng: Rng, world: Store): Json | undefined {
  if (kind === "json" || !rng.chance(kind === "entity" || kind === "string" ? 0.8 : 0.25)) return undefined;
  if (kind === "entity") {
    // Some of these are gone by now, which is a case that games forget.
    if (rng.chance(0.15)) return rng.int(0, world.nextEntity);
    // By component first, so that the one door is picked as often as the thousand bullets.
    const table = anyTable([world.alive, ...world.components], rng);
    return table && world.entities[anyRow(table, rng)];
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

function anyTable(tables: readonly Table[], rng: Rng): Table | undefined {
  const used = tables.filter(({ count }) => count > 0);
  return used.length > 0 ? rng.pick(used) : undefined;
}

function anyRow(table: Table, rng: Rng): number {
  return table.members()[rng.int(0, table.count - 1)];
}

/** A field of a component or a resource, an entity's name, or a key or a leaf within a `json` field. */
function anyValue({ components, resources }: Store, rng: Rng): Json | undefined {
  const tables = [...components, ...resources].filter(({ columns }) => columns.length > 0);
  const table = anyTable(tables, rng);
  if (!table) return undefined;
  const slot = rng.int(0, table.columns.length - 1);
  let value = table.stored.shape.slots[slot].field.fromCell(table.columns[slot][anyRow(table, rng)]) as Json;
  while (typeof value === "object" && value !== null) {
    const entries = Object.entries(value);
    if (entries.length === 0) return undefined;
    const [key, item] = rng.pick(entries);
    value = !Array.isArray(value) && rng.chance(0.4) ? key : item;
  }
  return value;
}

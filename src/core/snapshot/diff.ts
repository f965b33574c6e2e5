/** Every difference between two snapshots that would move the hash, down to the field. It needs no game. */

import { isPlainObject, type Json, type JsonObject, pathTo } from "../../values/internal.ts";
import { type Entity, MAX_ENTITY } from "../fields/field.ts";
import { asGrid, cellReader } from "../fields/grid-data.ts";
import type { FieldHolder } from "../kernel/part.ts";
import { holdersOf, type Snapshot } from "./snapshot.ts";

const ID_KEYS = ["id", "entity"];

export interface Difference {
  readonly kind: FieldHolder["kind"];
  readonly entity?: Entity;
  /**
   * `Velocity.x`, `Deck.cards[3].cost`, `Terrain.tiles[12,40]` or a stream's path. Empty for a whole entity, and for the root stream.
   * Items that have ids are matched by them: an index is the actual one, unless the item is gone, and `Deck.cards[].id` is their order.
   */
  readonly path: string;
  /** In the portable spelling. Absent on the side that has no such thing. */
  readonly expected?: Json;
  readonly actual?: Json;
}

type Subject = Pick<Difference, "kind" | "entity">;

/** For each list in which an item left its place: where each one went, or -1. A key is the entity or kind, a space and the list's path. */
export type Moves = ReadonlyMap<string, readonly number[]>;

export function diffSnapshots(expected: Snapshot, actual: Snapshot): Difference[] {
  return compareSnapshots(expected, actual).differences;
}

export function compareSnapshots(expected: Snapshot, actual: Snapshot): { differences: Difference[]; moves: Moves } {
  const differences: Difference[] = [];
  const moves = new Map<string, readonly number[]>();

  function compare(subject: Subject, path: string, left: Json | undefined, right: Json | undefined): void {
    if (isRecord(left) && isRecord(right)) {
      if (compareGrids(subject, path, left, right)) return;
      for (const key of keysOf(left, right)) compare(subject, pathTo(path, key), own(left, key), own(right, key));
    } else if (Array.isArray(left) && Array.isArray(right)) {
      if (compareById(subject, path, left, right)) return;
      const length = Math.max(left.length, right.length);
      for (let index = 0; index < length; index++) compare(subject, pathTo(path, index), left[index], right[index]);
    } else if (left !== right && JSON.stringify(left) !== JSON.stringify(right)) {
      differences.push({
        ...subject,
        path,
        ...(left !== undefined && { expected: left }),
        ...(right !== undefined && { actual: right }),
      });
    }
  }

  /** Returns whether it has said all that differs. Items that all kept their places are left to be compared by index. */
  function compareById(subject: Subject, path: string, left: readonly Json[], right: readonly Json[]): boolean {
    const match = matchItems(left, right);
    if (!match || match.places.every((place, index) => place === index)) return false;
    const { key, places } = match;
    moves.set(`${subject.entity ?? subject.kind} ${path}`, places);
    const sources = new Map<number, Json>();
    for (const [index, place] of places.entries()) {
      if (place < 0) compare(subject, pathTo(path, index), left[index], undefined);
      else sources.set(place, left[index]);
    }
    for (const [index, item] of right.entries()) compare(subject, pathTo(path, index), sources.get(index), item);
    const kept = [...sources.keys()];
    if (kept.some((place, index) => place < kept[index - 1])) {
      const [was, now] = [left, right].map((items) => items.map((item) => (item as JsonObject)[key]));
      differences.push({ ...subject, path: pathTo(`${path}[]`, key), expected: was, actual: now });
    }
    return true;
  }

  /** Returns whether it has said all that differs. A `json` value may look like a grid, and differ only in its spelling. */
  function compareGrids(subject: Subject, path: string, left: JsonObject, right: JsonObject): boolean {
    if (!("rows" in left)) return false;
    if (JSON.stringify(left) === JSON.stringify(right)) return true;
    const [was, now, before] = [asGrid(left), asGrid(right), differences.length];
    if (!was || !now) return false;
    for (const side of ["width", "height"] as const) compare(subject, pathTo(path, side), was[side], now[side]);
    const [wasAt, nowAt] = [was, now].map(cellReader);
    for (let y = 0; y < Math.min(was.height, now.height); y++) {
      for (let x = 0; x < Math.min(was.width, now.width); x++) {
        const [a, b] = [wasAt(y * was.width + x), nowAt(y * now.width + x)];
        if (a !== b) compare(subject, `${path}[${x},${y}]`, a, b);
      }
    }
    return differences.length > before;
  }

  const [lefts, rights] = [expected, actual].map(
    (snapshot) => new Map(holdersOf(snapshot).map((holder) => [holder.entity ?? holder.kind, holder])),
  );
  // Entities ascending, and then the other kinds as they are listed.
  const place = (key: string | number): number => (typeof key === "number" ? key : MAX_ENTITY + 1);
  for (const key of [...new Set([...lefts.keys(), ...rights.keys()])].sort((a, b) => place(a) - place(b))) {
    const [left, right] = [lefts.get(key)?.fields, rights.get(key)?.fields] as (JsonObject | undefined)[];
    const { fields: _, ...subject } = (lefts.get(key) ?? rights.get(key)) as FieldHolder;
    if (!left || !right) {
      compare(subject, "", left, right);
      continue;
    }
    // A stream that is not listed has given no number.
    const absent = key === "rng" ? 0 : undefined;
    const valueIn = (fields: JsonObject, name: string): Json | undefined =>
      Object.hasOwn(fields, name) ? fields[name] : absent;
    for (const name of key === "sim" ? Object.keys(left) : keysOf(left, right)) {
      compare(subject, firstStep(subject.kind, name), valueIn(left, name), valueIn(right, name));
    }
  }
  return { differences, moves };
}

interface ItemMatch {
  readonly key: string;
  /** For each item on the left, its index on the right, or -1 if it is gone. */
  readonly places: readonly number[];
}

/**
 * Tells which item of a list is which in another version of it, so that one that came or went shifts no other. Nothing,
 * unless one key gives every item of each list a number or a string of its own.
 */
function matchItems(left: readonly Json[], right: readonly Json[]): ItemMatch | undefined {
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

/** An object with fields to descend into, which `{ "$": "NaN" }` is not. */
function isRecord(value: Json | undefined): value is JsonObject {
  return isPlainObject(value) && !Object.hasOwn(value, "$");
}

function keysOf(left: JsonObject, right: JsonObject): string[] {
  return [...new Set([...Object.keys(left), ...Object.keys(right)])].sort();
}

function own(record: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** The path of one of a holder's fields. The name of a stream or a control is a path as it stands. */
function firstStep(kind: FieldHolder["kind"], name: string): string {
  return kind === "rng" || kind === "input" ? name : pathTo("", name);
}

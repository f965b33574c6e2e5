/** Plain data that reads the same before and after a save: copied, key-sorted and frozen. */

import { isPlainObject, show } from "./expect.ts";
import { fail } from "./failure.ts";
import { plainOf } from "./view.ts";

export type Scalar = null | boolean | number | string;
export type Json = Scalar | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

export const MAX_JSON_DEPTH = 100;

export function freezeJson(value: unknown, place: string): Json {
  return isScalar(value) ? value : copy(value, { place, keys: [], parents: [], wrappers: 0, freezes: true });
}

/** All sims share it, as it only spares a copy that would be equal. */
const HEIGHTS = new WeakMap<object, number>();

/** As `freezeJson`, for a value that is likely to come back with a small change: its parts are not copied again. */
export function freezeState(value: unknown, place: string): Json {
  if (isScalar(value)) return value;
  return copy(value, { place, keys: [], parents: [], wrappers: 0, freezes: true, heights: HEIGHTS });
}

/** As `freezeJson`, but the copy can be changed. The outer `wrappers` levels do not count towards its depth. */
export function copyJson(value: object, place: string, wrappers: number): unknown {
  return copy(value, { place, keys: [], parents: [], wrappers, freezes: false });
}

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

interface ForeignOptions {
  /** Gives what stands for a typed array of numbers. */
  typed?(array: TypedArray): unknown;
  readonly keepsOrder?: boolean;
}

/** As `copyJson`, for data that is not the engine's. */
export function copyForeign(value: unknown, place: string, options: ForeignOptions): unknown {
  return isScalar(value)
    ? value
    : copy(value, { place, keys: [], parents: [], wrappers: 0, freezes: false, ...options });
}

/** A copy of a plain object with each value changed. Anything else comes back as it is. */
export function mapValues<T>(record: unknown, change: (value: Json, key: string) => T): T {
  if (!isPlainObject(record)) return record as T;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value as Json, key)])) as T;
}

/** `base.key`, `base[3]` or `base["odd key"]`. */
export function pathTo(base: string, key: string | number): string {
  if (typeof key === "number" || !/^[A-Za-z_$][\w$]*$/.test(key)) return `${base}[${JSON.stringify(key)}]`;
  return base ? `${base}.${key}` : key;
}

/** What `pathTo` adds to a path. */
export function stepTo(key: string | number): string {
  return pathTo("_", key).slice(1);
}

/** The keys that lead to the first number, at any depth, that passes `test`. */
export function keysToNumber(value: Json, test: (number: number) => boolean): (string | number)[] | undefined {
  if (typeof value !== "object" || value === null) return typeof value === "number" && test(value) ? [] : undefined;
  for (const key in value) {
    const keys = keysToNumber((value as JsonObject)[key], test);
    if (keys) return [Array.isArray(value) ? Number(key) : key, ...keys];
  }
  return undefined;
}

/** Where the copy has got to. The path is spelled out only on failure. */
interface Trail extends ForeignOptions {
  readonly place: string;
  readonly keys: (string | number)[];
  readonly parents: unknown[];
  readonly wrappers: number;
  readonly freezes: boolean;
  /** How many levels each of the objects has that an earlier copy made. */
  readonly heights?: WeakMap<object, number>;
}

export function isScalar(value: unknown): value is Scalar {
  return value === null || typeof value === "number" || typeof value === "string" || typeof value === "boolean";
}

function copy(value: unknown, trail: Trail): Json {
  if (trail.typed && isTypedArray(value)) return trail.typed(value) as Json;
  if (trail.parents.includes(value)) refuseAt(trail, "refers back to an object that contains it; store an id instead");
  if (trail.parents.length - trail.wrappers === MAX_JSON_DEPTH)
    refuseAt(trail, `is nested more than ${MAX_JSON_DEPTH} deep`);
  trail.parents.push(value);
  const source = plainOf(value);
  const result = Array.isArray(source) ? copyArray(source, trail) : copyObject(source, trail);
  trail.parents.pop();
  const { heights } = trail;
  heights?.set(
    result,
    1 + Object.values(result).reduce<number>((most, item) => Math.max(most, heights.get(item as object) ?? 0), 0),
  );
  return trail.freezes ? Object.freeze(result) : result;
}

function isTypedArray(value: unknown): value is TypedArray {
  return ArrayBuffer.isView(value) && /^(Int|Uint|Float)\d/.test((value as TypedArray)[Symbol.toStringTag]);
}

function copyArray(items: readonly unknown[], trail: Trail): readonly Json[] {
  const result: Json[] = [];
  for (let index = 0; index < items.length; index++) result.push(copyChild(items[index], index, trail));
  return result;
}

function copyObject(source: unknown, trail: Trail): JsonObject {
  if (!isPlainObject(source)) {
    refuseAt(
      trail,
      `is ${show(source)}, which no save or replay can hold; use plain objects, arrays, numbers, strings, booleans or null`,
    );
  }
  const keys = trail.keepsOrder ? Object.keys(source) : sortedKeys(source);
  // Assignment would treat a key named __proto__ as the prototype; fromEntries does not, but is slower.
  if (keys.includes("__proto__"))
    return Object.fromEntries(keys.map((key) => [key, copyChild(source[key], key, trail)]));
  const result: Record<string, Json> = {};
  for (const key of keys) result[key] = copyChild(source[key], key, trail);
  return result;
}

/** Most objects have a few keys, which insertion puts in order several times faster than `sort` does. */
export function sortedKeys(source: object): string[] {
  const keys = Object.keys(source);
  if (keys.length > 12) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next];
    let at = next;
    for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
  return keys;
}

function copyChild(value: unknown, key: string | number, trail: Trail): Json {
  if (isScalar(value)) return value;
  const height = trail.heights?.get(value as object);
  if (height !== undefined && trail.parents.length + height <= MAX_JSON_DEPTH) return value as Json;
  trail.keys.push(key);
  const result = copy(value, trail);
  trail.keys.pop();
  return result;
}

function refuseAt(trail: Trail, problem: string): never {
  return fail("bad-value", `${trail.keys.reduce(pathTo, trail.place)} ${problem}`);
}

/** Plain data that reads the same before and after a save: copied, key-sorted and frozen. */

import { isPlainObject, show } from "./expect.ts";
import { fail } from "./failure.ts";
import { isView, valuesOf } from "./view.ts";

export type Scalar = null | boolean | number | string;
export type Json = Scalar | readonly Json[] | JsonObject;
export type JsonObject = { readonly [key: string]: Json };

export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

export const MAX_JSON_DEPTH = 100;

export function freezeJson(value: unknown, place: string): Json {
  return isScalar(value) ? value : copy(value, { place, keys: [], parents: [], wrappers: 0, freezes: true });
}

/** As `freezeJson`, but the copy can be changed. The outer `wrappers` levels do not count towards its depth. */
export function copyJson(value: object, place: string, wrappers: number): unknown {
  return copy(value, { place, keys: [], parents: [], wrappers, freezes: false });
}

/** `base.key`, `base[3]` or `base["odd key"]`. */
export function pathTo(base: string, key: string | number): string {
  if (typeof key === "number" || !/^[A-Za-z_$][\w$]*$/.test(key)) return `${base}[${JSON.stringify(key)}]`;
  return base ? `${base}.${key}` : key;
}

/** Where the copy has got to. The path is spelled out only on failure. */
interface Trail {
  readonly place: string;
  readonly keys: (string | number)[];
  readonly parents: unknown[];
  readonly wrappers: number;
  readonly freezes: boolean;
}

export function isScalar(value: unknown): value is Scalar {
  return value === null || typeof value === "number" || typeof value === "string" || typeof value === "boolean";
}

function copy(value: unknown, trail: Trail): Json {
  if (trail.parents.includes(value)) refuseAt(trail, "refers back to an object that contains it; store an id instead");
  if (trail.parents.length - trail.wrappers === MAX_JSON_DEPTH)
    refuseAt(trail, `is nested more than ${MAX_JSON_DEPTH} deep`);
  trail.parents.push(value);
  const result = Array.isArray(value) ? copyArray(value, trail) : copyObject(value, trail);
  trail.parents.pop();
  return trail.freezes ? Object.freeze(result) : result;
}

function copyArray(items: readonly unknown[], trail: Trail): readonly Json[] {
  const result: Json[] = [];
  for (let index = 0; index < items.length; index++) result.push(copyChild(items[index], index, trail));
  return result;
}

function copyObject(value: unknown, trail: Trail): JsonObject {
  const source = isView(value) ? valuesOf(value) : value;
  if (!isPlainObject(source)) {
    refuseAt(
      trail,
      `is ${show(value)}, which a save cannot hold; use objects, arrays, numbers, strings, booleans or null`,
    );
  }
  const keys = Object.keys(source).sort();
  // Assignment would treat a key named __proto__ as the prototype; fromEntries does not.
  return Object.fromEntries(keys.map((key) => [key, copyChild(source[key], key, trail)]));
}

function copyChild(value: unknown, key: string | number, trail: Trail): Json {
  if (isScalar(value)) return value;
  trail.keys.push(key);
  const result = copy(value, trail);
  trail.keys.pop();
  return result;
}

function refuseAt(trail: Trail, problem: string): never {
  return fail("bad-value", `${trail.keys.reduce(pathTo, trail.place)} ${problem}`);
}

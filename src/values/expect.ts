/** Checks on values from callers and files. Each failure names the place, what belongs there and what came. */
import { fail } from "./failure.ts";

const SHOWN_CHARACTERS = 60;
const SHOWN_NAMES = 40;

/** A value as a message shows it: short, and quoted if it is text. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > SHOWN_CHARACTERS ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value);
  }
  if (typeof value === "function") return `the function ${value.name}`.trimEnd();
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return "an array";
  if (typeof value !== "object" || value === null) return String(value);
  return isPlainObject(value) ? "an object" : `a ${value.constructor?.name || "class"} instance`;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  // Not compared with Object.prototype: a test runner may make its objects in another realm.
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

export function refuse(place: string, wanted: string, value: unknown): never {
  return fail("bad-value", `${place} must be ${wanted}, got ${show(value)}`);
}

export function listed(all: readonly string[]): string {
  return (
    all.slice(0, SHOWN_NAMES).join(", ") + (all.length > SHOWN_NAMES ? ` and ${all.length - SHOWN_NAMES} more` : "")
  );
}

export function refuseName(what: string, name: unknown, known: Iterable<string>, place?: string): never {
  const names = listed([...known]);
  const choice = names ? `use one of: ${names}` : "there are none";
  return fail("unknown-name", `${place ? `${place}: ` : ""}unknown ${what} ${show(name)}; ${choice}`);
}

export function named<T extends { readonly name: string }>(
  all: readonly T[],
  what: string,
  name: unknown,
  place?: string,
): T {
  const found = all.find((item) => item.name === name);
  if (found) return found;
  const known = all.map((item) => item.name);
  return refuseName(what, name, known, place);
}

export function expectInteger(value: unknown, place: string, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) return value + 0;
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return refuse(place, `an integer ${range}`, value);
}

export function expectText(value: unknown, place: string): string {
  return typeof value === "string" && value !== "" ? value : refuse(place, "a non-empty string", value);
}

export function expectArray(value: unknown, place: string): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(place, "an array", value);
}

/** A plain object. With `keys`, one that has no key but those. */
export function expectObject(value: unknown, place: string, keys?: readonly string[]): Record<string, unknown> {
  if (!isPlainObject(value)) return refuse(place, "an object", value);
  if (keys) for (const key in value) if (!keys.includes(key)) refuseName("key", key, keys, place);
  return value;
}

export function expectFunction<T>(value: T, place: string): T {
  return typeof value === "function" ? value : refuse(place, "a function", value);
}

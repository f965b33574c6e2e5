/**
 * The spelling of values in files. JSON text has no -0, NaN or infinity, so these become `{ "$": "NaN" }` and the
 * like, and a user's key that starts with `$` gains another. Everything else is itself.
 */
import { isPlainObject, refuse } from "./expect.ts";
import { fail } from "./failure.ts";
import { type Json, type JsonObject, MAX_JSON_DEPTH } from "./json-value.ts";

const SPECIAL_NUMBERS: readonly unknown[] = ["-0", "NaN", "Infinity", "-Infinity"];

export function toPortable(value: Json): Json {
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { $: "-0" };
    return Number.isFinite(value) ? value : { $: String(value) };
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(toPortable);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key.startsWith("$") ? `$${key}` : key, toPortable(item)]),
  );
}

export function fromPortable(value: unknown, place: string, depth = 0): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (isPlainObject(value) && Object.hasOwn(value, "$")) {
    if (SPECIAL_NUMBERS.includes(value.$) && Object.keys(value).length === 1) return Number(value.$);
    return refuse(`a "$" in ${place}`, `alone, and one of ${SPECIAL_NUMBERS.join(", ")}`, value.$);
  }
  // One level above the limit on a field's value, for the record that holds the fields.
  if (depth > MAX_JSON_DEPTH) fail("bad-value", `${place} is nested more than ${MAX_JSON_DEPTH} deep`);
  if (Array.isArray(value)) return value.map((item) => fromPortable(item, place, depth + 1));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key.startsWith("$$") ? key.slice(1) : key,
      fromPortable(item, place, depth + 1),
    ]),
  );
}

/** Fields by name, in their portable spelling. */
export type FieldValues = JsonObject;

/** A view reads and writes state in place. Wherever plain data is taken, a view stands for its values. */
import { fail } from "./failure.ts";

/** Views have a method under this key, which copies their values. */
const VALUES = Symbol.for("ticktape.values");

export type View = object;

/** What `valuesOf` gives for a view. */
export type Plain<T> = T extends { toJSON(): infer Values }
  ? Values
  : T extends object
    ? { [K in keyof T]: Plain<T[K]> }
    : T;

export function isView(value: unknown): value is View {
  return typeof value === "object" && value !== null && VALUES in value;
}

/** A plain copy of what a view shows now. Use it where you would spread an object. */
export function valuesOf<T extends object>(view: T): Plain<T> {
  if (!isView(view)) fail("bad-value", "valuesOf() takes a view, as world.get, world.each and world.resource give");
  const values = plainOf(view) as object;
  return (Array.isArray(values) ? values.slice() : { ...values }) as Plain<T>;
}

/** The values of a view, which may be frozen, or anything else as it is. */
export function plainOf(value: unknown): unknown {
  return isView(value) ? (value as Record<symbol, () => unknown>)[VALUES]() : value;
}

/** Lets `valuesOf`, `JSON.stringify` and `console.log` see what the views with this prototype show. */
export function describeView<V>(prototype: object, read: (view: V) => unknown): void {
  function value(this: V): unknown {
    return read(this);
  }
  Object.defineProperties(prototype, {
    [VALUES]: { value },
    [Symbol.for("nodejs.util.inspect.custom")]: { value },
    toJSON: { value },
  });
}

/**
 * Fields are accessors on the prototype, where they are twice as fast as on the instance, but where a spread does
 * not see them. This own property turns that silent empty copy into an error.
 */
const SPREAD_TRAP: PropertyDescriptor = {
  enumerable: true,
  get: () => fail("bad-call", "a view cannot be spread or cloned: copy it with valuesOf(view)"),
};

/** Closes a new view to stray properties, which no snapshot would hold. */
export function seal(view: View): View {
  return Object.preventExtensions(Object.defineProperty(view, "(view: copy with valuesOf)", SPREAD_TRAP));
}

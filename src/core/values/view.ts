/** A view reads and writes one holder's fields in place. Wherever plain data is taken, a view stands for its values. */
import { fail } from "./failure.ts";

/** Views have their shape under this key. */
export const SHAPE = Symbol.for("ticktape.shape");

export type View = object;

export function isView(value: unknown): value is View {
  return typeof value === "object" && value !== null && SHAPE in value;
}

/** A plain copy of what a view shows now. Use it where you would spread an object. */
export function valuesOf<T extends object>(view: T): T {
  if (!isView(view)) fail("bad-value", "valuesOf() takes a view, as world.get, world.each and world.resource give");
  const fields = view as Record<string | symbol, unknown>;
  return Object.fromEntries(
    (fields[SHAPE] as { slots: readonly { name: string }[] }).slots.map(({ name }) => [name, fields[name]]),
  ) as T;
}

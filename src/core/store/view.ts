/**
 * What every view has, however its accessors are made. A view belongs to one component of one entity: it follows
 * that entity when rows move, and fails loudly once the entity or the component has gone.
 */
import type { Shape } from "../fields/shape.ts";
import { fail } from "../values/failure.ts";
import { SHAPE, type View, valuesOf } from "../values/view.ts";
import type { Table } from "./table.ts";

export interface ViewClass {
  new (table: Table, row: number, entity: number): View;
  /** Points a view at its entity's new row, or at `GONE`. */
  move(view: View, row: number): void;
}

export const GONE = -1;

export function refuseStale(shape: Shape, entity: number): never {
  return fail(
    "stale-view",
    `this view is of ${shape.name} on entity ${entity}, which has gone; read what you need before despawn or remove`,
  );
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
export function seal(view: View): void {
  Object.preventExtensions(Object.defineProperty(view, "(view: copy with valuesOf)", SPREAD_TRAP));
}

/** Lets `valuesOf`, `JSON.stringify` and `console.log` see the fields. */
export function describe(viewClass: ViewClass, shape: Shape): ViewClass {
  function values(this: View): View {
    return valuesOf(this);
  }
  Object.defineProperties(viewClass.prototype, {
    [SHAPE]: { value: shape },
    [Symbol.for("nodejs.util.inspect.custom")]: { value: values },
    toJSON: { value: values },
  });
  return viewClass;
}

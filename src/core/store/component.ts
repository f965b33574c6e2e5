/** Components and resources. A declaration holds no state, so any number of games and sims can share it. */

import { expectText, fail, refuse } from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import type { Fields, Initial } from "../fields/field.ts";
import { Shape } from "../fields/shape.ts";
import type { ViewClass } from "./view.ts";
import { viewClassFor } from "./view-class.ts";

/** What components and resources have in common: fields that live in a table and are read through a view. */
export interface Stored<F extends Fields = Fields> {
  readonly name: string;
  readonly fields: F;
  readonly shape: Shape;
  readonly viewClass: ViewClass;
}

export interface Component<F extends Fields = Fields> extends Stored<F> {
  readonly kind: "component";
  readonly filters: { readonly having: Filter; readonly without: Filter };
  /** Checks the values, for `spawn` and `add`. An omitted field takes its initial value. */
  (values?: Initial<F>): ComponentValue;
}

/** Any component, whatever its fields. */
export type AnyComponent = Pick<Component, keyof Component>;

export interface Resource<F extends Fields = Fields> extends Stored<F> {
  readonly kind: "resource";
}

export interface ComponentValue {
  readonly component: AnyComponent;
  readonly cells: readonly Cell[];
}

export interface Filter {
  readonly kind: "having" | "without";
  readonly component: AnyComponent;
}

/** Declares data that an entity can have. With no fields it is a tag. */
export function component<F extends Fields = Record<never, never>>(name: string, fields = {} as F): Component<F> {
  if (expectText(name, "the name of a component").startsWith("$")) {
    fail("bad-definition", `${name}: component names that start with $ are the engine's; choose another`);
  }
  return builtInComponent(name, fields);
}

export function builtInComponent<F extends Fields>(name: string, fields: F): Component<F> {
  const { shape, viewClass } = stored("component", name, fields);
  const create = (values?: Initial<F>): ComponentValue => ({ component: self, cells: shape.toCells(values) });
  const self = Object.defineProperty(create, "name", { value: name }) as Component<F>;
  const filter = (kind: Filter["kind"]): Filter => Object.freeze({ kind, component: self });
  const filters = Object.freeze({ having: filter("having"), without: filter("without") });
  return Object.freeze(Object.assign(self, { kind: "component", fields, shape, viewClass, filters }));
}

/** Declares data that the world has exactly once. */
export function resource<F extends Fields>(name: string, fields: F): Resource<F> {
  return Object.freeze({ kind: "resource", ...stored("resource", name, fields) });
}

/** In a query, leaves out the entities that have this component. It adds no argument to the callback. */
export function without(excluded: AnyComponent): Filter {
  return excluded?.filters?.without ?? refuse("the argument of without()", "a component", excluded);
}

/** In a query, keeps only the entities that have this component. It adds no argument to the callback. */
export function having(required: AnyComponent): Filter {
  return required?.filters?.having ?? refuse("the argument of having()", "a component", required);
}

function stored<F extends Fields>(kind: string, name: string, fields: F): Stored<F> {
  const shape = new Shape(expectText(name, `the name of a ${kind}`), fields);
  return { name, fields, shape, viewClass: viewClassFor(shape) };
}

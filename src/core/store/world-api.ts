/** The world as games see it. Types flow from the declarations, so a misspelled field fails to compile. */

import type { External } from "../externals/external-part.ts";
import type { Entity, Fields, ReadonlyViews, Views } from "../fields/field.ts";
import type { AnyComponent, ComponentValue, Resource, Stored } from "./component.ts";
import type { Derived } from "./derived.ts";
import type { Term } from "./query.ts";

/** The typed arrays of a component's `f64` and `i32` fields, indexed by row. */
export type Columns<F extends Fields> = {
  readonly [K in keyof F as F[K]["kind"] extends "f64" | "i32" ? K : never]: F[K]["kind"] extends "f64"
    ? Float64Array
    : Int32Array;
};

interface Lenses<F extends Fields> {
  write: Views<F>;
  read: ReadonlyViews<F>;
  columns: Columns<F>;
}

/** One argument per component in a query, and none for a filter. */
export type PerComponent<Terms extends readonly Term[], Lens extends keyof Lenses<Fields>> = Terms extends readonly [
  infer First,
  ...infer Rest extends readonly Term[],
]
  ? First extends Stored<infer F>
    ? [Lenses<F>[Lens], ...PerComponent<Rest, Lens>]
    : PerComponent<Rest, Lens>
  : [];

export type Rows = ArrayLike<number> & Iterable<number>;

interface Reader<Lens extends "read" | "write"> {
  /** Whether the entity exists and, if a component is given, has it. */
  has(entity: Entity, component?: AnyComponent): boolean;
  get<F extends Fields>(entity: Entity, component: AnyComponent & Stored<F>): Lenses<F>[Lens] | undefined;
  /**
   * Calls `visit` with one view per listed component, then the entity, in ascending order. The members are fixed
   * when the loop starts; one that loses a listed component meanwhile is skipped.
   */
  each<const Terms extends readonly Term[]>(
    terms: Terms,
    visit: (...args: [...PerComponent<Terms, Lens>, entity: Entity]) => void,
  ): void;
  /** The entities that `each` would visit. */
  entities(terms?: readonly Term[]): Entity[];
  /** How many entities match; all of them when nothing is given. */
  count(terms?: AnyComponent | readonly Term[]): number;
  resource<F extends Fields>(resource: Resource<F>): Lenses<F>[Lens];
  /** Built again only if one of its sources has changed. It is not to be changed. */
  derived<T>(declared: Derived<T>): T;
  /** Ask for it at each use: a load or a rewind replaces it. Only game code may change it. */
  external<T>(declared: External<T>): T;
  /** The entity that has this name, or 0. */
  named(name: string): Entity;
  nameOf(entity: Entity): string | undefined;
}

export interface ReadonlyWorld extends Reader<"read"> {}

export interface World extends Reader<"write"> {
  spawn(...components: ComponentValue[]): Entity;
  /** Returns false, and does nothing, if the entity has already gone. */
  despawn(entity: Entity): boolean;
  /** Gives the entity a name that no other living one has, for scenes, intents and tests to call it by. */
  setName(entity: Entity, name: string): void;
  /** Gives the entity a component, or replaces every field of the one it has. */
  add(entity: Entity, component: ComponentValue): void;
  /** Returns false, and does nothing, if the entity does not have the component. */
  remove(entity: Entity, component: AnyComponent): boolean;
  /**
   * Calls `visit` once with the typed arrays of each listed component, the matching rows, and the entity at each
   * of those rows. No write to those two reaches the world. The arrays and the row numbers mean nothing after `visit` returns, and it
   * may not spawn or add.
   */
  columns<const Terms extends readonly Term[]>(
    terms: Terms,
    visit: (...args: [...PerComponent<Terms, "columns">, rows: Rows, entities: ArrayLike<Entity>]) => void,
  ): void;
}

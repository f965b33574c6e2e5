/** Collections as games see them. Each is a view: it reads and writes its holder's field in place. */
import type { Field, Seen } from "./field.ts";
import type { GridData, GridInput } from "./grid-data.ts";

/** `valuesOf` gives a `Plain` for it. */
export interface HasPlain<Plain> {
  toJSON(): Plain;
}

export interface ReadonlyList<I extends Field, Item = Seen<I, "read">>
  extends Iterable<Item>,
    HasPlain<readonly I["initial"][]> {
  readonly length: number;
  /** A negative index counts from the end. As with an array, there is nothing past either end. */
  at(index: number): Item | undefined;
  entries(): IterableIterator<[index: number, item: Item]>;
  find(test: (item: Item, index: number) => unknown): Item | undefined;
  findIndex(test: (item: Item, index: number) => unknown): number;
  some(test: (item: Item, index: number) => unknown): boolean;
  every(test: (item: Item, index: number) => unknown): boolean;
  filter(test: (item: Item, index: number) => unknown): Item[];
  map<T>(change: (item: Item, index: number) => T): T[];
  reduce<T>(add: (total: T, item: Item, index: number) => T, initial: T): T;
  includes(item: Item): boolean;
}

/** What a list gives up, it gives as plain data. */
export interface List<I extends Field> extends ReadonlyList<I, Seen<I, "write">> {
  set(index: number, item: Seen<I, "given">): void;
  /** Returns the new length. */
  push(...items: Seen<I, "given">[]): number;
  pop(): I["initial"] | undefined;
  shift(): I["initial"] | undefined;
  splice(start: number, count?: number, ...items: Seen<I, "given">[]): I["initial"][];
  /** Stable. */
  sort(compare: (a: I["initial"], b: I["initial"]) => number): void;
  /** Does what assigning an array to the field does, in a form that TypeScript can check. */
  replace(items: GivenList<I>): void;
  clear(): void;
}

export type GivenList<I extends Field> = readonly Seen<I, "given">[] | ReadonlyList<I>;

export type KeyField = Field<string | number, "string" | "enum" | "i32" | "u32" | "int" | "entity">;

export type PlainMap<K extends KeyField, V> = { readonly [Key in K["initial"]]?: V };

/** It iterates in the order of its keys, over those that it had when the loop began and still has. */
export interface ReadonlyFieldMap<K extends KeyField, V extends Field, Value = Seen<V, "read">>
  extends Iterable<[key: K["initial"], value: Value]>,
    HasPlain<PlainMap<K, V["initial"]>> {
  readonly size: number;
  get(key: K["initial"]): Value | undefined;
  has(key: K["initial"]): boolean;
  keys(): IterableIterator<K["initial"]>;
  values(): IterableIterator<Value>;
  entries(): IterableIterator<[key: K["initial"], value: Value]>;
}

export interface FieldMap<K extends KeyField, V extends Field> extends ReadonlyFieldMap<K, V, Seen<V, "write">> {
  set(key: K["initial"], value: Seen<V, "given">): void;
  /** Returns whether it had the key. */
  delete(key: K["initial"]): boolean;
  replace(entries: GivenMap<K, V>): void;
  clear(): void;
}

export type GivenMap<K extends KeyField, V extends Field> =
  PlainMap<K, Seen<V, "given">> | ReadonlyMap<K["initial"], Seen<V, "given">> | ReadonlyFieldMap<K, V>;

/** What a grid held at some moment. It costs nothing to take. */
export interface GridMark {
  readonly width: number;
  readonly height: number;
}

export interface ReadonlyGrid<I extends Field, Item = Seen<I, "read">> extends HasPlain<GridData<I["initial"]>> {
  readonly width: number;
  readonly height: number;
  /** A cell outside the grid is an error: ask `has` first. */
  get(x: number, y: number): Item;
  has(x: number, y: number): boolean;
  /** Row by row. */
  each(visit: (x: number, y: number, item: Item) => void): void;
  /**
   * Visits each cell that differs from `mark`, row by row, and returns the mark for the next call. With no mark, or after
   * a resize, it visits every cell. A mark stays good across a rewind or a load.
   */
  changesSince(mark: GridMark | undefined, visit: (x: number, y: number, item: Item) => void): GridMark;
}

export interface Grid<I extends Field> extends ReadonlyGrid<I, Seen<I, "write">> {
  set(x: number, y: number, item: Seen<I, "given">): void;
  /** The whole grid, or a rectangle inside it. */
  fill(item: Seen<I, "given">, x?: number, y?: number, width?: number, height?: number): void;
  /** Cells keep their places. New ones get `item`, or else the initial value. */
  resize(width: number, height: number, item?: Seen<I, "given">): void;
  replace(cells: GivenGrid<I>): void;
}

export type GivenGrid<I extends Field> = GridInput<Seen<I, "given">> | ReadonlyGrid<I>;

/** What a field type is. Each admits only values that a snapshot returns exactly. */
import type { Json } from "../../values/internal.ts";
import type { Cell, MapKey } from "./cell.ts";
import { expectShallow, maxDepthOf } from "./nesting.ts";
import type { Shape } from "./shape.ts";
import type { Walk } from "./walk.ts";

/** An integer from 1, never reused within a run. 0 means none. */
export type Entity = number;

/** Gives the entity that a reference stands for, or fails. */
export type Resolve = (reference: unknown, place: string) => Entity;

export const MAX_ENTITY = 0x7fffffff;

export type ScalarKind = "f64" | "i32" | "u32" | "int" | "bool" | "entity" | "string" | "enum";
export type CollectionKind = "list" | "record" | "map" | "grid";
export type FieldKind = ScalarKind | "json" | CollectionKind;

/** The types by which game code sees a field. They differ from its plain value only for a collection. */
export interface Lenses<Write = unknown, Read = Write, Given = Write> {
  readonly write: Write;
  readonly read: Read;
  readonly given: Given;
}

export interface Field<T = unknown, Kind extends FieldKind = FieldKind, L extends Lenses = Lenses<T>> {
  readonly kind: Kind;
  /** What the field holds when it is omitted. */
  readonly initial: T;
  readonly initialCell: Cell;
  /** Every value of a `bool` or an `enum`. Their columns hold an index into this list. */
  readonly options?: readonly Json[];
  /** The least and the greatest value of an integer. */
  readonly bounds?: { readonly min: number; readonly max: number };
  /** What a list, a map or a grid holds. */
  readonly item?: Field;
  /** Of a map. */
  readonly key?: Field;
  /** Of a record. */
  readonly shape?: Shape;
  /** Every collection has one, and nothing else has. */
  readonly walk?: Walk;
  /** No value of it nests deeper than this. */
  readonly maxDepth: number;
  /** For the compiler alone. */
  readonly lenses?: L;
  /** Checks a value and returns what its column holds for it. */
  toCell(value: unknown, place: string): Cell;
  /** The value as frozen plain data. */
  fromCell(cell: Cell): T;
  /** Whether it is of one of these kinds, or holds one at any depth. */
  holds(...kinds: FieldKind[]): boolean;
  /** As a map's key: what an object's key stands for. Each integer has one spelling, so no two are the same key. */
  keyFrom(text: string): MapKey;
  /** The same type with another initial value. */
  default(value: L["given"]): Field<T, Kind, L>;
}

export type Fields = { readonly [name: string]: Field };

export type Seen<F extends Field, Lens extends keyof Lenses> = NonNullable<F["lenses"]>[Lens];

/** As plain data, as the config and an intent's payload are. */
export type Values<F extends Fields> = { -readonly [K in keyof F]: F[K]["initial"] };

/** As a system sees a component, a resource or a record. */
export type Views<F extends Fields> = { -readonly [K in keyof F]: Seen<F[K], "write"> };

export type ReadonlyViews<F extends Fields> = { readonly [K in keyof F]: Seen<F[K], "read"> };

/** As game code gives them: any may be omitted. */
export type Initial<F extends Fields> = { readonly [K in keyof F]?: Seen<F[K], "given"> };

/** Values as a caller outside the game gives them: any may be omitted, and an entity may be given by its name. */
export type Given<F extends Fields> = {
  readonly [K in keyof F]?: Seen<F[K], "given"> | (F[K]["kind"] extends "entity" ? string : never);
};

export type FieldType = Pick<Field, "kind" | "toCell" | "options" | "bounds" | "item" | "key" | "shape" | "walk"> &
  Partial<Pick<Field, "fromCell">>;

export function defineField<F extends Field>(type: FieldType, initial: unknown): F {
  const { kind, options, bounds, item, key, shape, walk, fromCell = (cell: Cell): unknown => cell } = type;
  // Every field has all the keys, in one order, so that code which reads fields sees one kind of object.
  const measured = { kind, options, bounds, item, key, shape, walk, maxDepth: maxDepthOf(type) };
  const toCell: Field["toCell"] = walk
    ? (value, place) => expectShallow(measured, type.toCell(value, place), 0, place)
    : type.toCell;
  const initialCell = toCell(initial, `the initial value of field.${kind}`);
  const withDefault = (value: unknown): F => defineField(type, value);
  const made: Field = {
    ...measured,
    toCell,
    fromCell,
    initialCell,
    initial: fromCell(initialCell),
    holds: (...kinds) => kinds.includes(kind) || (walk?.types.some((inner) => inner.holds(...kinds)) ?? false),
    keyFrom: (text) => (typeof made.initial === "number" && String(Number(text)) === text ? Number(text) : text),
    default: withDefault,
  };
  return Object.freeze(made) as F;
}

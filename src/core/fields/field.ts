/** Field types. Each admits only values that a snapshot returns exactly. */
import { expectInteger, expectText, refuse } from "../values/expect.ts";
import { fail } from "../values/failure.ts";
import { type Frozen, freezeJson, type Json } from "../values/json-value.ts";

/** An integer from 1, never reused within a run. 0 means none. */
export type Entity = number;

export const MAX_ENTITY = 0x7fffffff;
const MAX_ENUM_OPTIONS = 0x10000;

export type FieldKind = "f64" | "i32" | "int" | "bool" | "entity" | "string" | "enum" | "json";

export interface Field<T = unknown, Kind extends FieldKind = FieldKind> {
  readonly kind: Kind;
  /** What the field holds when it is omitted. */
  readonly initial: T;
  /** Every value of a `bool` or an `enum`. Their columns hold an index into this list. */
  readonly options: readonly Json[] | undefined;
  /** Checks a value and returns what its column holds for it. */
  toCell(value: unknown, place: string): Json;
  fromCell(cell: Json): T;
  /** The same type with another initial value. */
  default(value: T): Field<T, Kind>;
}

export type Fields = { readonly [name: string]: Field };

export type Values<F extends Fields> = { -readonly [K in keyof F]: F[K]["initial"] };

/** Values as a caller outside the game gives them: any may be omitted, and an entity may be given by its name. */
export type Given<F extends Fields> = {
  readonly [K in keyof F]?: F[K]["initial"] | (F[K]["kind"] extends "entity" ? string : never);
};

function defineField<T, Kind extends FieldKind>(
  kind: Kind,
  initial: unknown,
  toCell: (value: unknown, place: string) => Json,
  options?: readonly Json[],
): Field<T, Kind> {
  const fromCell = (cell: Json): T => (options ? options[cell as number] : cell) as T;
  return Object.freeze({
    kind,
    initial: fromCell(toCell(initial, `the initial value of field.${kind}`)),
    options,
    toCell,
    fromCell,
    default: (value: T) => defineField<T, Kind>(kind, value, toCell, options),
  });
}

function choice<T, Kind extends FieldKind>(kind: Kind, options: readonly Json[]): Field<T, Kind> {
  const toCell = (value: unknown, place: string): number => {
    const index = options.indexOf(value as Json);
    return index >= 0 ? index : refuse(place, `one of ${options.map((o) => JSON.stringify(o)).join(", ")}`, value);
  };
  return defineField(kind, options[0], toCell, Object.freeze(options));
}

export const field = Object.freeze({
  /** Any number, -0, NaN and the infinities included. */
  f64: defineField<number, "f64">("f64", 0, (value, place) =>
    typeof value === "number" ? value : refuse(place, "a number", value),
  ),
  /** A signed 32-bit integer. A fraction or an overflow is refused, never rounded. */
  i32: defineField<number, "i32">("i32", 0, (value, place) => expectInteger(value, place, -0x80000000, 0x7fffffff)),
  /** An integer from `min` to `max`, both included; the one nearest 0 when omitted. `columns` does not lend it. */
  int(min: number, max = 0x7fffffff): Field<number, "int"> {
    field.i32.toCell(min, "the minimum of field.int");
    expectInteger(max, "the maximum of field.int", min, 0x7fffffff);
    return defineField("int", Math.min(Math.max(0, min), max), (value, place) => expectInteger(value, place, min, max));
  },
  bool: choice<boolean, "bool">("bool", [false, true]),
  /** Another entity, or 0 for none. It may outlive that entity: ask `world.has`. */
  entity: defineField<Entity, "entity">("entity", 0, (value, place) => expectInteger(value, place, 0, MAX_ENTITY)),
  string: defineField<string, "string">("string", "", (value, place) =>
    typeof value === "string" ? value : refuse(place, "a string", value),
  ),
  /** One of the given strings; the first when omitted. */
  enum<const Options extends readonly [string, ...string[]]>(...options: Options): Field<Options[number], "enum"> {
    for (const option of options) expectText(option, "each option of field.enum");
    if (options.length === 0 || options.length > MAX_ENUM_OPTIONS || new Set(options).size < options.length) {
      fail("bad-definition", `field.enum needs 1 to ${MAX_ENUM_OPTIONS} different options`);
    }
    return choice("enum", options);
  },
  /** Plain data, copied and frozen on write. To change it, assign a new value. */
  json<T>(initial: T): Field<Frozen<T>, "json"> {
    return defineField("json", initial, freezeJson);
  },
});

/** The field types that a game declares its state with. */
import {
  expectInteger,
  expectText,
  type Frozen,
  fail,
  freezeState,
  type Json,
  listed,
  refuse,
} from "../../values/internal.ts";
import { grid, list, map, record } from "./collection-types.ts";
import { defineField, type Entity, type Field, MAX_ENTITY } from "./field.ts";

const MAX_ENUM_OPTIONS = 0x10000;

function choice<F extends Field>(kind: "bool" | "enum", options: readonly Json[]): F {
  const indexOf = new Map<unknown, number>(options.map((option, index) => [option, index]));
  const wanted = (): string => `one of ${listed(options.map((option) => JSON.stringify(option)))}`;
  return defineField(
    {
      kind,
      options: Object.freeze(options),
      toCell: (value, place) => indexOf.get(value) ?? refuse(place, wanted(), value),
      fromCell: (cell) => options[cell as number],
    },
    options[0],
  );
}

function integer<Kind extends "i32" | "u32" | "int" | "entity">(
  kind: Kind,
  min: number,
  max: number,
): Field<number, Kind> {
  return defineField(
    { kind, bounds: Object.freeze({ min, max }), toCell: (value, place) => expectInteger(value, place, min, max) },
    Math.min(Math.max(0, min), max),
  );
}

export const field = Object.freeze({
  /** Any number, -0, NaN and the infinities included. */
  f64: defineField<Field<number, "f64">>(
    { kind: "f64", toCell: (value, place) => (typeof value === "number" ? value : refuse(place, "a number", value)) },
    0,
  ),
  /** A signed 32-bit integer. A fraction or an overflow is refused, never rounded. */
  i32: integer("i32", -0x80000000, 0x7fffffff),
  /** An unsigned 32-bit integer, such as a tile's id with its flips in the top bits. `columns` does not lend it. */
  u32: integer("u32", 0, 0xffffffff),
  /** An integer from `min` to `max`, both included; the one nearest 0 when omitted. `columns` does not lend it. */
  int(min: number, max = 0x7fffffff): Field<number, "int"> {
    field.i32.toCell(min, "the minimum of field.int");
    expectInteger(max, "the maximum of field.int", min, 0x7fffffff);
    return integer("int", min, max);
  },
  bool: choice<Field<boolean, "bool">>("bool", [false, true]),
  /** Another entity, or 0 for none. It may outlive that entity: ask `world.has`. */
  entity: integer("entity", 0, MAX_ENTITY) as Field<Entity, "entity">,
  string: defineField<Field<string, "string">>(
    {
      kind: "string",
      toCell: (value, place) => (typeof value === "string" ? value : refuse(place, "a string", value)),
    },
    "",
  ),
  /** One of the given strings; the first when omitted. */
  enum<const Options extends readonly [string, ...string[]]>(...options: Options): Field<Options[number], "enum"> {
    for (const option of options) expectText(option, "each option of field.enum");
    if (options.length === 0 || options.length > MAX_ENUM_OPTIONS || new Set(options).size < options.length) {
      fail("bad-definition", `field.enum needs 1 to ${MAX_ENUM_OPTIONS} different options`);
    }
    return choice("enum", options);
  },
  /** Plain data of any form, copied and frozen on write. To change it, assign a new value. */
  json<T>(initial: T): Field<Frozen<T>, "json"> {
    return defineField({ kind: "json", toCell: freezeState }, initial);
  },
  list,
  record,
  map,
  grid,
});

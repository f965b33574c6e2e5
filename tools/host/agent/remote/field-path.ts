/** A path into the state, as a difference spells it: `Score.points`, `Bag.items[2].count`, `Terrain.tiles[12,40]`. */
import type { Field, Game } from "../../../../src/core/index.ts";
import { field, type SimReader, type Stored } from "../../../../src/core/internal.ts";
import { fail, isPlainObject, named } from "../../../../src/values/internal.ts";
import type { EntityReference } from "./messages.ts";

const STEP = /\.([^.[]+)|\[(-?\d+)\]|\[(\d+), ?(\d+)\]|\[("(?:\\.|[^"\\])*")\]/gy;

export interface FieldPath {
  /** The type at its end. Within a `json` value, that value's. */
  readonly field: Field;
  /** A collection comes as its view. `undefined` while there is nothing there. */
  read(sim: SimReader): unknown;
}

export interface GridReader {
  readonly width: number;
  readonly height: number;
  has(x: number, y: number): boolean;
  get(x: number, y: number): unknown;
}

/** A name, an index or a key; or a cell's place. */
type Step = string | readonly [x: number, y: number];

export function fieldPathOf(game: Game, path: string, entity?: EntityReference): FieldPath {
  const declared = [...game.components, ...game.resources, ...game.externals].map(({ name }) => name);
  const owner =
    declared.filter((name) => path.startsWith(`${name}.`)).sort((a, b) => b.length - a.length)[0] ??
    path.split(/[.[]/)[0];
  const [first = "", ...steps] = stepsOf(path, owner.length);
  function start({ shape }: Stored, viewOf: (sim: SimReader) => unknown): FieldPath {
    const { name, field } = named(shape.namedFields, `field of ${owner}`, String(first));
    const top: FieldPath = { field, read: (sim) => (viewOf(sim) as Record<string, unknown> | undefined)?.[name] };
    return steps.reduce((outer, step) => into(outer, step, path), top);
  }
  const external = game.externals.findIndex(({ name }) => name === owner);
  if (external >= 0 && entity === undefined) {
    const observed: FieldPath = {
      field: field.json(null),
      read: ({ externals }) => externals.parts[external].observed,
    };
    return stepsOf(path, owner.length).reduce((outer, step) => into(outer, step, path), observed);
  }
  if (entity === undefined) {
    if (game.components.some(({ name }) => name === owner))
      fail("bad-call", `${owner} is a component, so give the entity whose ${path} you mean`);
    const resource = named(game.resources, "resource", owner);
    return start(resource, ({ world }) => world.resource(resource));
  }
  const component = named(game.components, "component", owner);
  return start(component, ({ world }) =>
    world.get(typeof entity === "string" ? world.named(entity) : entity, component),
  );
}

function stepsOf(path: string, from: number): Step[] {
  const found = [...path.slice(from).matchAll(STEP)];
  const rest = path.slice(from + found.map(([text]) => text).join("").length);
  if (rest) fail("bad-value", `cannot read ${rest} in the path ${path}; a step is .name, [2], ["a key"] or [x,y]`);
  return found.map(([, name, index, x, y, key]) => name ?? index ?? (key ? JSON.parse(key) : [Number(x), Number(y)]));
}

function into(outer: FieldPath, step: Step, path: string): FieldPath {
  const { kind, item, key, shape } = outer.field;
  const through = <T>(field: Field, take: (held: T, sim: SimReader) => unknown): FieldPath => ({
    field,
    read(sim) {
      const held = outer.read(sim);
      return held === undefined ? undefined : take(held as T, sim);
    },
  });
  if (typeof step !== "string") {
    if (kind === "grid" && item)
      return through<GridReader>(item, (grid) => (grid.has(...step) ? grid.get(...step) : undefined));
  } else if (shape) {
    const { field } = named(shape.namedFields, "field of the record", step);
    return through<Record<string, unknown>>(field, (record) => record[step]);
  } else if (key && item) {
    const given = key.keyFrom(step);
    return through<ReadonlyMap<unknown, unknown>>(item, (map, { world }) => {
      if (key.kind !== "entity" || typeof given === "number") return map.get(given);
      return world.named(given) ? map.get(world.named(given)) : undefined;
    });
  } else if (kind === "list" && item && /^-?\d+$/.test(step)) {
    return through<readonly unknown[]>(item, (list) => list.at(Number(step)));
  } else if (kind === "json") {
    return through<Record<string, unknown>>(outer.field, (value) =>
      (isPlainObject(value) || Array.isArray(value)) && Object.hasOwn(value, step) ? value[step] : undefined,
    );
  }
  const takes = kind === "grid" ? "takes [x,y]" : kind === "list" ? "takes [index]" : "has no such part";
  return fail("bad-value", `${path} steps to "${step}" in a field.${kind}, which ${takes}`);
}

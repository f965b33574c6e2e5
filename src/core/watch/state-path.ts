/** A path into the state, as a difference spells it: `Score.points`, `Bag.items[2].count`, `Terrain.tiles[12,40]`, `rng.loot`. */
import { fail, type Json, pathTo, refuseWithNearest, stepTo } from "../../values/internal.ts";
import type { Cell, MapKey } from "../fields/cell.ts";
import type { Entity, Field } from "../fields/field.ts";
import { field } from "../fields/field-types.ts";
import type { Shape } from "../fields/shape.ts";
import type { Game } from "../game/game.ts";
import type { FieldHolder } from "../kernel/part.ts";
import type { State } from "../kernel/state.ts";
import { STATE, type StateReader } from "../sim/tool-api.ts";
import { NAME, type Names } from "../store/names.ts";
import type { Table } from "../store/table.ts";

const STEP = /\.([^.[]+)|\[(-?\d+)\]|\[(\d+), ?(\d+)\]|\[("(?:\\.|[^"\\])*")\]/gy;
const STATUS_KEYS = ["level", "outcome", "clocks"] as const;
export const ANY_VALUE: Field = field.json(null);
const ALL_STREAMS: StatePath = { kind: "rng", steps: [], field: ANY_VALUE, text: "" };

/** A name, an index or a key; or a cell's `x` and `y`. */
type Step = readonly MapKey[];

export interface StatePath {
  readonly kind: FieldHolder["kind"];
  /** A component, a resource, an external, a stream's path or one of `STATUS_KEYS`. Absent for all the streams. */
  readonly name?: string;
  /** In a component or a resource. Absent for the whole of it. */
  readonly fieldIndex?: number;
  /** From there on. */
  readonly steps: readonly Step[];
  /** The type at its end. */
  readonly field: Field;
  /** As a difference spells it. */
  readonly text: string;
}

/** `isOfEntity` says that the caller has an entity in mind. A component and a resource may have the same name. */
export function parsePath(game: Game, given: string, isOfEntity: boolean): StatePath {
  const owners = ownersOf(game).sort((a, b) => b.name.length - a.name.length);
  // A declared name may have a dot or a space in it.
  const [plain] = owners.filter(({ name }) => given.startsWith(name) && /^$|^[.[]/.test(given.slice(name.length)));
  const [[first] = [], ...steps] = plain ? [[plain.name], ...stepsOf(given, plain.name.length)] : stepsOf(given, 0);
  const owner = owners[isOfEntity ? "find" : "findLast"](({ name }) => name === first);
  const refuse = (): never => refuseWithNearest(`the state has no path ${given}`, given, pathsOf(game));
  if (!owner && first !== "rng") refuse();
  if (isOfEntity && owner?.kind !== "entity") fail("bad-call", `${given} is not in a component, so no entity has it`);
  if (!owner) {
    const name = steps.length === 0 ? undefined : steps.join("/");
    return { ...ALL_STREAMS, name };
  }
  const { shape } = owner;
  let path = wholePath(owner);
  if (shape && steps.length > 0) {
    const [key] = steps.shift() as Step;
    const fieldIndex = shape.namedFields.findIndex((named) => named.name === String(key));
    path = { ...path, fieldIndex, field: shape.namedFields[fieldIndex]?.field ?? refuse() };
    path = { ...path, text: pathTo(path.text, String(key)) };
  }
  return steps.reduce((outer, step) => into(outer, step, given), path);
}

/** A path for each component, resource, external and value of the status, and one for the streams. */
export function wholePaths(game: Game): StatePath[] {
  return [...ownersOf(game).map(wholePath), ALL_STREAMS];
}

/** What is at a path now, outside any system. With no entity, the path is not a component's. */
export function cellAtPath(reader: StateReader, given: string, entity?: Entity): { field: Field; cell?: Cell } {
  const state = reader[STATE];
  const store = state.part(state.game.store);
  const { kind, name = "", fieldIndex, steps, field } = parsePath(state.game, given, entity !== undefined);
  if (kind === "entity" && entity === undefined)
    fail("bad-call", `${name} is a component, so give the entity whose ${given} you mean`);
  if (kind !== "entity" && kind !== "resource")
    return { field, cell: follow(ANY_VALUE, outsideStore(state, kind, name), steps, store.names) };
  const [table] = store[kind === "entity" ? "components" : "resources"].filter(({ shape }) => shape.name === name);
  const top = cellIn(table, entity === undefined ? 0 : store.rowOf(entity), fieldIndex);
  const root = fieldIndex === undefined ? ANY_VALUE : table.shape.namedFields[fieldIndex].field;
  return { field, cell: follow(root, top, steps, store.names) };
}

/** With no field, all of them as plain data. */
export function cellIn(table: Table, row: number, fieldIndex: number | undefined): Cell | undefined {
  if (!table.has(row)) return undefined;
  const [{ shape, columns }, offset] = [table, table.offsetOf(row)];
  return fieldIndex === undefined
    ? shape.fromCells(columns.map((cells) => cells[offset]))
    : columns[fieldIndex][offset];
}

/** An external, a stream's count of draws, or a value of the status. */
export function outsideStore(state: State<Game>, kind: StatePath["kind"], name: string): Json {
  if (kind === "rng") return state.streams.drawsOf(name);
  if (kind === "sim") return state.status[name as (typeof STATUS_KEYS)[number]] as Json;
  const [declared] = state.game.externals.filter((external) => external.name === name);
  // In a system, asking for the groups has the external observed again.
  const { groups } = state.part(declared);
  return Object.fromEntries(groups.map(({ shape, columns }) => [shape.namedFields[0].name, columns[0][0] as Json]));
}

/** What `steps` lead to from a cell of the type `from`, if anything. */
export function follow(from: Field, start: Cell | undefined, steps: readonly Step[], names: Names): Cell | undefined {
  let [type, cell] = [from, start];
  for (const step of steps) {
    if (typeof cell !== "object" || cell === null) return undefined;
    const [key] = step;
    if (type.walk) {
      const isName = type.key?.kind === "entity" && typeof key === "string";
      const index = type.walk.indexAt(cell, isName ? [names.find(key) ?? -1] : step);
      if (index < 0) return undefined;
      [type, cell] = [type.walk.typeAt(index), type.walk.cellAt(cell, index)];
    } else cell = Object.hasOwn(cell, key) ? (cell as Record<MapKey, Json>)[key] : undefined;
  }
  return cell;
}

interface Owner {
  readonly kind: StatePath["kind"];
  readonly name: string;
  readonly shape?: Shape;
}

function wholePath({ kind, name }: Owner): StatePath {
  return { kind, name, steps: [], field: ANY_VALUE, text: pathTo("", name) };
}

function ownersOf(game: Game): Owner[] {
  const declared = [
    ...[NAME, ...game.components].map(({ name, shape }) => ({ kind: "entity" as const, name, shape })),
    ...game.resources.map(({ name, shape }) => ({ kind: "resource" as const, name, shape })),
    ...game.externals.map(({ name }) => ({ kind: "part" as const, name })),
  ];
  const status = STATUS_KEYS.filter((key) => !declared.some(({ name }) => name === key));
  return [...declared, ...status.map((name) => ({ kind: "sim" as const, name }))];
}

function pathsOf(game: Game): string[] {
  const paths = ownersOf(game).flatMap(({ name, shape }) => [name, ...(shape?.namedFields ?? []).map((f) => f.place)]);
  return [...paths.filter((path) => !path.startsWith(NAME.name)), "rng"];
}

function stepsOf(path: string, from: number): Step[] {
  const text = from === 0 && !path.startsWith("[") ? `.${path}` : path.slice(from);
  const found = [...text.matchAll(STEP)];
  const rest = text.slice(found.map(([step]) => step).join("").length);
  if (rest) fail("bad-value", `cannot read ${rest} in the path ${path}; a step is .name, [2], ["a key"] or [x,y]`);
  return found.map(([, name, index, x, y, key]) =>
    (index ?? x) ? [index ?? x, ...(y ? [y] : [])].map(Number) : [name ?? JSON.parse(key)],
  );
}

function into(outer: StatePath, step: Step, given: string): StatePath {
  const { kind, item, key, shape } = outer.field;
  const to = (field: Field, address: Step): StatePath => ({
    ...outer,
    steps: [...outer.steps, address],
    field,
    text: outer.text + (address.length > 1 ? `[${address}]` : stepTo(address[0])),
  });
  const name = String(step);
  if (step.length > 1) {
    if (kind === "grid" && item) return to(item, step);
  } else if (shape) {
    const paths = shape.namedFields.map((named) => pathTo(outer.text, named.name));
    const named = shape.namedFields.find((named) => named.name === name);
    return named ? to(named.field, [name]) : refuseWithNearest(`the state has no path ${given}`, given, paths);
  } else if (key && item) return to(item, [key.keyFrom(name)]);
  else if (kind === "list" && item && /^-?\d+$/.test(name)) return to(item, [Number(name)]);
  else if (kind === "json") return to(ANY_VALUE, step);
  const takes = kind === "grid" ? "takes [x,y]" : kind === "list" ? "takes [index]" : "has no such part";
  return fail("bad-value", `${given} steps to "${name}" in a field.${kind}, which ${takes}`);
}

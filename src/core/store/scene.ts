/** Scenes: entities and resources as JSON, checked against a game's declarations before anything is spawned. */

import {
  expectArray,
  expectObject,
  expectText,
  expectWithin,
  fail,
  failingAt,
  fromPortable,
  MAX_FILE_ENTITIES,
  named,
  show,
} from "../../values/internal.ts";
import type { Cell } from "../fields/cell.ts";
import type { Resolve } from "../fields/field.ts";
import type { Shape } from "../fields/shape.ts";
import type { AnyComponent, Resource, Stored } from "./component.ts";
import type { World } from "./world-api.ts";

type ValuesByName = { readonly [name: string]: { readonly [field: string]: unknown } | undefined };

export interface SceneData {
  readonly entities?: readonly { readonly name?: string; readonly components?: ValuesByName }[];
  /** Only the fields that are listed change. */
  readonly resources?: ValuesByName;
}

export interface Scene {
  readonly kind: "scene";
  readonly file: string;
  readonly data: unknown;
}

/** Gives imported JSON its file's name, for errors. */
export function scene(file: string, data: unknown): Scene {
  return Object.freeze({ kind: "scene", file: expectText(file, "the file name of a scene"), data });
}

export interface Declarations {
  readonly components: readonly AnyComponent[];
  readonly resources: readonly Resource[];
}

interface Entry<T extends Stored> {
  readonly declared: T;
  readonly values: unknown;
  readonly place: string;
}

/**
 * Checks a scene, and returns the function that adds it to a world. An entity field holds a name from the scene;
 * any other reference goes to `outside`, and is refused if there is none.
 */
export function compileScene(
  game: Declarations,
  { file, data }: Scene,
  outside: Resolve = refuseOutside,
): (world: World) => void {
  const { entities, resources, indexOf } = failingAt(file, "bad-value", () => checkScene(game, data, outside));
  return (world) => {
    // The one thing that the check could not know. Asked first, so that a scene is added whole or not at all.
    for (const { name } of entities) {
      const holder = name === undefined ? 0 : world.named(name);
      if (holder) fail("bad-call", `entity ${holder} is already named ${show(name)}; names are unique`);
    }
    const spawned = entities.map(() => world.spawn());
    const resolve: Resolve = (reference, place) => spawned[indexOf.get(reference) ?? -1] ?? outside(reference, place);
    for (const [index, { name, entries }] of entities.entries()) {
      if (name !== undefined) world.setName(spawned[index], name);
      for (const { declared, values, place } of entries) {
        world.add(spawned[index], { component: declared, cells: cellsOf(declared.shape, values, place, resolve) });
      }
    }
    for (const { declared, values, place } of resources) {
      Object.assign(world.resource(declared), declared.shape.withEntities(values, place, resolve));
    }
  };
}

export function entriesOf<T extends Stored>(
  known: readonly T[],
  kind: string,
  data: unknown,
  place: string,
): Entry<T>[] {
  return Object.entries(expectObject(data, place)).map(([name, values]) => {
    const declared = named(known, kind, name, place);
    const here = `${place}.${name}`;
    return { declared, values: fromPortable(expectObject(values, here), here), place: here };
  });
}

function cellsOf(shape: Shape, values: unknown, place: string, resolve: Resolve): Cell[] {
  return shape.toCells(shape.withEntities(values, place, resolve), place);
}

interface CheckedScene {
  readonly entities: readonly { readonly name: string | undefined; readonly entries: readonly Entry<AnyComponent>[] }[];
  readonly resources: readonly Entry<Resource>[];
  /** Where in `entities` each name is. */
  readonly indexOf: ReadonlyMap<unknown, number>;
}

function checkScene(game: Declarations, data: unknown, outside: Resolve): CheckedScene {
  const top = expectObject(data, "a scene", ["$schema", "entities", "resources"]);
  const indexOf = new Map<unknown, number>();
  const listed = expectArray(top.entities ?? [], "entities");
  expectWithin(listed.length, MAX_FILE_ENTITIES, "entities", "entities");
  const entities = listed.map((entity, index) => {
    const place = `entities[${index}]`;
    const { name, components = {} } = expectObject(entity, place, ["name", "components"]);
    if (indexOf.has(name))
      fail("bad-value", `${place}.name: entities[${indexOf.get(name)}] is named ${show(name)} too`);
    if (name !== undefined) indexOf.set(expectText(name, `${place}.name`), index);
    return {
      name: name as string | undefined,
      entries: entriesOf(game.components, "component", components, `${place}.components`),
    };
  });
  const resources = entriesOf(game.resources, "resource", top.resources ?? {}, "resources");
  const standIn: Resolve = (reference, place) => (indexOf.has(reference) ? 1 : outside(reference, place));
  for (const { declared, values, place } of [...entities.flatMap(({ entries }) => entries), ...resources])
    cellsOf(declared.shape, values, place, standIn);
  return { entities, resources, indexOf };
}

function refuseOutside(reference: unknown, place: string): never {
  return fail(
    "bad-value",
    `${place} must be the name of an entity in this scene, or 0 for none, got ${show(reference)}`,
  );
}

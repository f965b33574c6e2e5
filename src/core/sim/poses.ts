/** Poses as data, and the built-in ones through which a test writes to a world. */
import type { Stored } from "../declare/component.ts";
import type { Entity } from "../declare/field.ts";
import type { Game } from "../declare/game.ts";
import { compileScene, partsOf, type Resolve, scene, withEntities } from "../declare/scene.ts";
import type { Context } from "../declare/system.ts";
import { expectInteger, refuse, refuseName } from "../expect.ts";
import { fail } from "../failure.ts";
import { freezeJson, type Json } from "../json-value.ts";
import type { State } from "../state/state.ts";
import { checkClockName } from "../time/clock-state.ts";
import { setScale } from "../time/create-time.ts";

export interface Pose {
  readonly name: string;
  readonly args: readonly Json[];
}

type BuiltIn = (state: State, context: Context, ...args: never[]) => void;

/** Entities are numbers or names. Values are as in a scene. */
const BUILT_IN: Readonly<Record<string, BuiltIn>> = {
  $scene(state, { world }, data: Json) {
    compileScene(state.game, scene("the scene", data), resolverOf(state))(world);
  },
  /** Changes the listed fields, and first adds a component that the entity lacks. */
  $set(state, { world }, reference: Json, components: Json) {
    const entity = livingEntity(state, reference);
    for (const { declared, values } of partsOf(state.game.components, "component", components, "components")) {
      if (!world.has(entity, declared))
        world.add(entity, { component: declared, cells: declared.shape.toCells(undefined) });
      assign(state, declared, world.get(entity, declared) as object, values);
    }
  },
  $remove(state, { world }, reference: Json, name: string) {
    const [{ declared }] = partsOf(state.game.components, "component", { [name]: {} }, "components");
    world.remove(livingEntity(state, reference), declared);
  },
  $despawn(state, { world }, reference: Json) {
    world.despawn(livingEntity(state, reference));
  },
  $timeScale(state, _context, scale: number, clock: Json) {
    setScale(state, checkClockName(state.game, clock), scale);
  },
};

export function checkPose(game: Game, name: string, args: readonly unknown[]): Pose {
  if (Object.hasOwn(BUILT_IN, name))
    return { name, args: args.map((arg) => freezeJson(arg, `an argument of ${name}`)) };
  if (!game.debug?.poses.has(name)) refuseName("pose", name, game.debug?.poses.keys() ?? []);
  return { name, args: checkScalars(name, args) };
}

/** An omitted argument and a trailing `undefined` are the same call. */
export function checkScalars(name: string, args: readonly unknown[]): Json[] {
  return args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1).map((arg, index) => {
    if (arg === null || typeof arg === "number" || typeof arg === "string" || typeof arg === "boolean") return arg;
    return refuse(`argument ${index + 1} of ${name}`, "a number, a string, a boolean or null", arg);
  });
}

export function runPose(state: State, context: Context, { name, args }: Pose): unknown {
  const declared = state.game.debug?.poses.get(name);
  return declared ? declared(context, ...args) : BUILT_IN[name](state, context, ...(args as never[]));
}

/** Takes an entity as it is, and a name for the entity that has it now. */
export function resolverOf({ store: { names } }: State): Resolve {
  return (reference, place) =>
    typeof reference === "string"
      ? (names.find(reference) ?? refuseName("entity name", reference, names.all(), place))
      : expectInteger(reference, place, 0);
}

function livingEntity(state: State, reference: Json): Entity {
  const entity = resolverOf(state)(reference, "the entity");
  return state.store.rowOf(entity) < 0 ? fail("no-entity", `there is no entity ${entity}`) : entity;
}

function assign(state: State, { name, shape }: Stored, view: object, values: unknown): void {
  const resolved = withEntities(shape, values, name, resolverOf(state));
  // Checked whole first, so that a misspelled field gets the list of the right ones.
  shape.toCells(resolved);
  Object.assign(view, resolved);
}

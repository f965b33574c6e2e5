/** Poses and readings, as `sim.debug` offers them. A pose is data: checked against a game, and made whole or not at all. */

import {
  expectText,
  fail,
  freezeJson,
  fromPortable,
  isScalar,
  type Json,
  named,
  raise,
  refuse,
  refuseName,
  toPortable,
} from "../../values/internal.ts";
import type { Entity } from "../fields/field.ts";
import type { Game } from "../game/game.ts";
import type { Context } from "../game/system.ts";
import { checkClockName } from "../kernel/clock-state.ts";
import { setScale } from "../kernel/create-time.ts";
import type { State, StateImage } from "../kernel/state.ts";
import { compileScene, entriesOf, type SceneData, scene } from "../store/scene.ts";
import type { Simulation } from "./simulation.ts";

export interface Pose {
  readonly name: string;
  readonly args: readonly Json[];
}

export function checkPose(game: Game, name: string, args: readonly unknown[]): Pose {
  if (name === "$remove") expectText(args[1], "the component to remove");
  if (Object.hasOwn(BUILT_IN_POSES, name))
    return { name, args: args.map((arg) => freezeJson(arg, `an argument of ${name}`)) };
  if (!game.debug?.poses.has(name)) refuseName("pose", name, game.debug?.poses.keys() ?? []);
  return { name, args: checkScalars(name, args) };
}

/** An omitted argument and a trailing `undefined` are the same call. */
function checkScalars(name: string, args: readonly unknown[]): Json[] {
  return args
    .slice(0, args.findLastIndex((arg) => arg !== undefined) + 1)
    .map((arg, index) =>
      isScalar(arg) ? arg : refuse(`argument ${index + 1} of ${name}`, "a number, a string, a boolean or null", arg),
    );
}

/** Returns a function that does all of a pose, or throws and does none of it. */
export function poserFor(sim: Simulation, state: State<Game>): (pose: Pose) => void {
  const { game, journal } = sim;
  let before: StateImage | undefined;
  return ({ name, args }) => {
    const declared = game.debug?.poses.get(name);
    const { total } = journal;
    // A game's own pose may throw halfway, so it needs a copy to go back to.
    if (declared) before = state.capture(before);
    const run = (context: Context): unknown =>
      declared ? declared(context, ...args) : BUILT_IN_POSES[name](state, context, ...(args as never[]));
    const error = sim.run([{ name: `pose ${name}`, run }]);
    if (!error) return;
    if (declared) state.restore(before as StateImage);
    journal.rewind(state.tick, total);
    raise(error);
  };
}

type BuiltIn = (state: State<Game>, context: Context, ...args: never[]) => void;

/**
 * The poses that every game has, through which a test writes to a world. Entities are numbers or names, and values are as
 * in a scene. Each checks everything before its first write, so none needs a copy of the state to go back to.
 */
const BUILT_IN_POSES: Readonly<Record<string, BuiltIn>> = {
  $scene(state, { world }, data: SceneData) {
    const { game } = state;
    const store = state.part(game.store);
    const addTo = compileScene(game, scene("the scene", data), store.names.resolve);
    store.expectRoomFor(data.entities?.length ?? 0);
    addTo(world);
  },
  /** Changes the listed fields, and first adds a component that the entity lacks. */
  $set(state, { world }, reference: Json, components: Json) {
    const entity = livingEntity(state, reference);
    const changes = entriesOf(state.game.components, "component", components, "components").map(
      ({ declared, values }) => {
        const resolved = declared.shape.withEntities(values, declared.name, state.part(state.game.store).names.resolve);
        return { component: declared, resolved, cells: declared.shape.toCells(resolved) };
      },
    );
    for (const { component, resolved, cells } of changes) {
      const view = world.get(entity, component);
      if (view) Object.assign(view, resolved);
      else world.add(entity, { component, cells });
    }
  },
  $remove(state, { world }, reference: Json, name: Json) {
    const component = named(state.game.components, "component", name, "components");
    world.remove(livingEntity(state, reference), component);
  },
  $despawn(state, { world }, reference: Json) {
    world.despawn(livingEntity(state, reference));
  },
  $timeScale(state, _context, scale: number, clock: Json) {
    setScale(state, checkClockName(state.game, clock), scale);
  },
};

function livingEntity(state: State<Game>, reference: Json): Entity {
  const store = state.part(state.game.store);
  const entity = store.names.resolve(reference, "the entity");
  return store.rowOf(entity) < 0 ? fail("no-entity", `there is no entity ${entity}`) : entity;
}

export type AnySurface = Readonly<Record<string, (...scalars: unknown[]) => unknown>>;

/** One object for the sim's whole life, whose functions reach whatever state it is in. */
export function createSurface(sim: Simulation): AnySurface | null {
  const { debug } = sim.game;
  if (!debug) return null;
  const poses = Array.from(debug.poses.keys(), (name) => [name, (...args: unknown[]): void => sim.pose(name, args)]);
  const readings = Array.from(debug.readings, ([name, read]) => [
    name,
    (...args: unknown[]): unknown =>
      plainCopy(
        sim.readWith((context) => read(context, ...checkScalars(name, args))),
        `the reading ${name}`,
      ),
  ]);
  return Object.freeze(Object.fromEntries([...poses, ...readings]));
}

/** The caller's own, with no view or frozen value of the world left in it. */
function plainCopy(value: unknown, place: string): unknown {
  return value === undefined ? undefined : fromPortable(toPortable(freezeJson(value, place)), place);
}

/**
 * The poses that every game has, through which a test writes to a world. Each checks everything before its first
 * write, so one that fails has changed nothing, and none needs a copy of the state to go back to.
 */

import { fail, type Json, named } from "../../values/internal.ts";
import type { Entity } from "../fields/field.ts";
import type { Game } from "../game/game.ts";
import type { Context } from "../game/system.ts";
import { checkClockName } from "../kernel/clock-state.ts";
import { setScale } from "../kernel/create-time.ts";
import type { State } from "../kernel/state.ts";
import { compileScene, entriesOf, type SceneData, scene } from "../store/scene.ts";

type BuiltIn = (state: State<Game>, context: Context, ...args: never[]) => void;

/** Entities are numbers or names. Values are as in a scene. */
export const BUILT_IN_POSES: Readonly<Record<string, BuiltIn>> = {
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

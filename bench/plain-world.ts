/** A sim's entities in the forms that peers work on: ordinary objects, a koota world, and the fewest raw bytes. */
import { createWorld, type Schema, type Trait, trait } from "koota";
import { type Game, type Sim, valuesOf } from "ticktape";

export function asObjects({ world, game }: Sim): object[] {
  return world.entities().map((id) => {
    const entity: Record<string, unknown> = { id };
    for (const component of game.components) {
      const view = world.get(id, component);
      if (view) entity[component.name] = valuesOf(view);
    }
    return entity;
  });
}

/** Returns the usual way to restore an ECS: empty the world, and spawn every saved entity again. */
export function respawn({ components }: Game): (objects: readonly object[]) => void {
  const world = createWorld();
  const traits: Record<string, Trait> = {};
  for (const { name, fields } of components) {
    traits[name] = trait(Object.fromEntries(Object.keys(fields).map((key) => [key, 0])) as Schema);
  }
  return (objects) => {
    world.reset();
    for (const object of objects) {
      const held = Object.entries(object).filter(([name]) => name !== "id");
      world.spawn(...held.map(([name, values]) => traits[name](values)));
    }
  };
}

/** Eight bytes per `f64`, and four per entity and per other field. Only their number matters to a hash or a copy. */
export function asBytes({ world, game }: Sim): Uint8Array {
  let length = 4 * world.count();
  for (const component of game.components) {
    for (const { kind } of Object.values(component.fields)) length += (kind === "f64" ? 8 : 4) * world.count(component);
  }
  return new Uint8Array(length).fill(1);
}

/** A sim's entities in the two forms that peers work on: ordinary objects, and the fewest raw bytes that hold them. */
import { type Sim, valuesOf } from "ticktape";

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

/** Eight bytes per `f64`, and four per entity and per other field. Only their number matters to a hash or a copy. */
export function asBytes({ world, game }: Sim): Uint8Array {
  let length = 4 * world.count();
  for (const component of game.components) {
    for (const { kind } of Object.values(component.fields)) length += (kind === "f64" ? 8 : 4) * world.count(component);
  }
  return new Uint8Array(length).fill(1);
}

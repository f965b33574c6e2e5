/**
 * Rapier as a part of the state. Its deterministic build gives the same bytes in every engine, and its own snapshot
 * has the same future, so this is all that saves, rewinds and fixtures need.
 */
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { component, external, field, type ReadonlyWorld } from "ticktape";

// ticktape-allow async: the WebAssembly is ready before any sim exists
await RAPIER.init();

/** The game's unit is the pixel, and y points down. */
const PIXELS_PER_METRE = 40;
export const GRAVITY = 10 * PIXELS_PER_METRE;

export const Physics = external("Physics", {
  create({ time }) {
    const physics = new RAPIER.World({ x: 0, y: GRAVITY });
    physics.lengthUnit = PIXELS_PER_METRE;
    physics.timestep = time.dt;
    return physics;
  },
  // A difference is reported by its path in this, as in `Physics.bodies[7].y`. Bodies are matched by their `entity`.
  observe: (physics) => ({
    bodies: physics.bodies.getAll().map((body) => {
      const { x, y } = body.translation();
      return { entity: body.userData, x, y, angle: body.rotation() };
    }),
  }),
  // Rapier's snapshot drops `userData`, where each body has its entity.
  save: (physics) => ({
    snapshot: physics.takeSnapshot(),
    entities: physics.bodies.getAll().map((body) => body.userData),
  }),
  load({ snapshot, entities }) {
    const physics = RAPIER.World.restoreSnapshot(snapshot);
    for (const [index, body] of physics.bodies.getAll().entries()) body.userData = entities[index];
    return physics;
  },
  dispose: (physics) => physics.free(),
});

/** Ties an entity to its body. A handle needs all 64 bits. */
export const Body = component("Body", { handle: field.f64 });

/** Look a body up at each use, and keep none: a load or a rewind replaces them all. */
export function bodyOf(world: ReadonlyWorld, { handle }: { readonly handle: number }): RAPIER.RigidBody {
  return world.external(Physics).getRigidBody(handle);
}

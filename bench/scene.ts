/**
 * The game that the storage suites share: 30 components and ten systems, because a benchmark with one of each lets
 * the JIT specialise in ways that no real game allows.
 */
import { type Context, component, createSim, defineGame, field, type Sim, type System, type World } from "ticktape";

export const SIZE = 10_000;
export const COMPONENT_COUNT = 30;
export const SYSTEM_COUNT = 10;

/** System n adds vector n + 1 to vector n, so the first two serve as position and velocity. */
export const vectors = Array.from({ length: COMPONENT_COUNT - 3 }, (_, index) =>
  component(`Vector${index}`, { x: field.f64, y: field.f64 }),
);
const Health = component("Health", { points: field.i32 });
const Mind = component("Mind", { mood: field.enum("idle", "chase", "flee"), awake: field.bool, name: field.string });
const Marked = component("Marked");

/** Compiles `body` once per system. Closures of one function would share their type feedback, as real systems do not. */
export function tenSystems<S>(body: string, scope: (index: number) => Record<string, unknown>): S[] {
  return Array.from({ length: SYSTEM_COUNT }, (_, index) => {
    const names = scope(index);
    const source = `"use strict"; return function system${index}(context) { ${body} }`;
    return new Function(...Object.keys(names), source)(...Object.values(names));
  });
}

export function vectorPair(index: number): Record<string, unknown> {
  return { A: vectors[index], B: vectors[index + 1] };
}

export const MOVE = "a.x += b.x * 0.01; a.y += b.y * 0.01;";
const eachSystems = tenSystems<System>(`context.world.each([A, B], (a, b) => { ${MOVE} });`, vectorPair);

export function startScene(setup: System, update: readonly System[] = eachSystems): Sim {
  const components = [...vectors, Health, Mind, Marked];
  return createSim(defineGame({ id: "scene", tickRate: 60, components, setup, stages: { update } }), { seed: 1 });
}

/** Every entity is in all ten systems. */
export function busyScene(size: number, update?: readonly System[]): Sim {
  const used = vectors.slice(0, SYSTEM_COUNT + 1);
  return startScene(({ world }) => {
    for (let index = 0; index < size; index++) world.spawn(...used.map((vector) => vector({ x: index, y: 0.5 })));
  }, update);
}

export function spawnMover(world: World, index: number): number {
  return world.spawn(vectors[0]({ x: index, y: 0.5 }), vectors[1]({ x: 1.5, y: -index }), Health({ points: 100 }));
}

/** Four `f64` fields and one `i32` on every entity, with no gaps: the best case. */
export function tidyScene(size: number): Sim {
  return startScene(({ world }) => {
    for (let index = 0; index < size; index++) spawnMover(world, index);
  });
}

/** Movers with a random mix of other components. 1% are replaced each tick, so rows have gaps and ids have holes. */
export function churnedScene(size: number): Sim {
  function spawnMixed({ world, rng }: Context): void {
    const entity = spawnMover(world, rng.next());
    if (rng.chance(0.3)) world.add(entity, Marked());
    if (rng.chance(0.3)) world.add(entity, rng.pick(vectors)({ x: rng.next() }));
    if (rng.chance(0.2)) world.add(entity, Mind({ mood: "chase", awake: rng.chance(0.5), name: `n${entity % 50}` }));
  }
  function replaceSome(context: Context): void {
    const entities = context.world.entities();
    for (let left = size / 100; left > 0; left--) {
      if (context.world.despawn(context.rng.pick(entities))) spawnMixed(context);
    }
  }
  const sim = startScene(
    (context) => {
      for (let index = 0; index < size; index++) spawnMixed(context);
    },
    [...eachSystems, replaceSome],
  );
  sim.step(150);
  return sim;
}

busyScene(100).step(500);

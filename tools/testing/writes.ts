/** Spells a test's writes as built-in poses, so that a replay holds every one of them. */
import type { AnyComponent, ComponentValue, Field, Json, Resource } from "../../src/core/index.ts";
import type { Simulation, Stored } from "../../src/core/internal.ts";
import {
  expectObject,
  fail,
  freezeJson,
  isView,
  refuse,
  TicktapeError,
  toPortable,
} from "../../src/values/internal.ts";

export function write(sim: Simulation, pose: string, ...args: unknown[]): void {
  if (sim.outcome)
    fail(
      "bad-call",
      `cannot change the world: the run ended at tick ${sim.tick}; arrange it sooner, or make a new world`,
    );
  try {
    sim.pose(pose, args);
  } catch (error) {
    // The mistake is the test's, and the name of a built-in pose would mean nothing to its author.
    throw error instanceof TicktapeError && error.code === "system-failed" ? error.cause : error;
  }
}

/** Some fields of one component or resource, as a scene spells them. */
export function spellFields({ name, shape }: Stored, given: unknown): Record<string, Json> {
  const values = withoutMaps(shape, given);
  return { [name]: toPortable(expectObject(freezeJson(values, name), `the values of ${name}`) as Json) };
}

/** A `field.map` takes a `Map`, which a pose cannot hold. Anywhere else one is left, to be refused. */
function withoutMaps({ walk }: Pick<Field, "walk">, value: unknown): unknown {
  return walk && !isView(value) ? walk.mapPlain(value, "", withoutMaps) : value;
}

/** Whole components, as a scene spells them. */
export function spellValues(sim: Simulation, values: readonly ComponentValue[]): Record<string, Json> {
  const spelled = new Map<string, Json>();
  for (const value of values) {
    if (value?.cells === undefined) refuse("a component", "called first, as in Position({ x: 1 }) or Tag()", value);
    const { name, shape } = declared(sim, value.component, "component");
    if (spelled.has(name)) fail("bad-call", `spawn was given ${name} twice`);
    const fields = shape.namedFields.map((named, index) => [named.name, named.field.fromCell(value.cells[index])]);
    spelled.set(name, toPortable(Object.fromEntries(fields)));
  }
  return Object.fromEntries(spelled);
}

/** Poses go by name, so a stranger with the name of one of the game's declarations has to be refused first. */
export function declared(sim: Simulation, stored: AnyComponent | Resource, kind: "component" | "resource"): Stored {
  return sim.entities.tableOf(stored, kind).stored;
}

/** What can be wrong with a state on its own: a NaN in it, or an invariant that it breaks. */

import type { Field, Json } from "../../core/index.ts";
import type { Cell, FieldGroup, Shape, SimReader, StateReader } from "../../core/internal.ts";
import { attempt, keysToNumber, messageOf, pathTo, show } from "../../values/internal.ts";

export interface FoundNaN {
  /** Absent unless the field is an entity's. */
  readonly entity?: number;
  /** Such as `Velocity.x`. */
  readonly path: string;
}

export interface BrokenInvariant {
  readonly name: string;
  /** What it threw or returned, if that was not plain `false`. */
  readonly detail?: string;
}

export function findNaN({ groups }: StateReader): FoundNaN | undefined {
  for (const group of groups) {
    const found = findInGroup(group);
    if (found) return group.holderAt ? { entity: group.holderAt(found.row), path: found.path } : { path: found.path };
  }
  return undefined;
}

/** Whether `findNaN` has a collection to look through, item by item, however little of it has changed. */
export function hasFloatsInCollections({ game }: SimReader): boolean {
  const hasAny = ({ shape }: { shape: Shape }): boolean =>
    floatFieldsOf(shape).some((fieldIndex) => shape.namedFields[fieldIndex].field.walk);
  return game.components.some(hasAny) || game.resources.some(hasAny);
}

/** The first that does not return true. They only read, also when asked in the middle of a tick. */
export function findBrokenInvariant(sim: SimReader): BrokenInvariant | undefined {
  for (const [name, holds] of sim.game.invariants) {
    const result = attempt((): unknown => sim.readWith(holds));
    if (!result.ok) return { name, detail: `it threw: ${messageOf(result.error)}` };
    if (result.value === false) return { name };
    if (result.value !== true) return { name, detail: `it returned ${show(result.value)}, not a boolean` };
  }
  return undefined;
}

function findInGroup(group: FieldGroup): { row: number; path: string } | undefined {
  const indices = floatFieldsOf(group.shape);
  if (indices.length === 0) return undefined;
  const rows = group.members();
  for (const fieldIndex of indices) {
    const { field, place } = group.shape.namedFields[fieldIndex];
    const column = group.columns[fieldIndex];
    if (column instanceof Float64Array) {
      for (let index = 0; index < rows.length; index++)
        if (Number.isNaN(column[rows[index]])) return { row: rows[index], path: place };
    } else {
      for (const row of rows) {
        const steps = stepsToNaN(field, column[row]);
        if (steps !== undefined) return { row, path: place + steps };
      }
    }
  }
  return undefined;
}

// ticktape-allow module-state: a cache of what follows from a shape alone
const FLOAT_FIELDS = new WeakMap<Shape, readonly number[]>();

/** Those that can hold a NaN. Tools ask after every system, so each shape is looked through once. */
function floatFieldsOf(shape: Shape): readonly number[] {
  let indices = FLOAT_FIELDS.get(shape);
  if (!indices) {
    indices = shape.namedFields.flatMap(({ field }, fieldIndex) => (field.holds("f64", "json") ? fieldIndex : []));
    FLOAT_FIELDS.set(shape, indices);
  }
  return indices;
}

/** Such as `[2].speed`. */
function stepsToNaN({ walk }: Field, cell: Cell): string | undefined {
  if (!walk) return stepsInValue(cell as Json);
  for (let index = 0, count = walk.count(cell); index < count; index++) {
    const steps = stepsToNaN(walk.typeAt(index), walk.cellAt(cell, index));
    if (steps !== undefined) return walk.stepTo(cell, index) + steps;
  }
  return undefined;
}

// ticktape-allow module-state: it only spares a search that would find nothing
const FREE_OF_NAN = new WeakSet<object>();

/** Objects in the state are frozen, so each is looked through once. */
function stepsInValue(value: Json): string | undefined {
  const isObject = typeof value === "object" && value !== null;
  if (isObject && FREE_OF_NAN.has(value)) return undefined;
  const keys = keysToNumber(value, Number.isNaN);
  if (isObject && !keys) FREE_OF_NAN.add(value);
  return keys?.reduce(pathTo, "_").slice(1);
}

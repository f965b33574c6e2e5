/**
 * What every view has, however its accessors are made. A view belongs to one component of one entity: it follows
 * that entity when offsets change, and fails loudly once the entity or the component has gone.
 */

import { describeView, fail, plainOf, type View } from "../../values/internal.ts";
import type { Handle } from "../collections/handle.ts";
import { openHandle } from "../collections/open-view.ts";
import type { Cell } from "../fields/cell.ts";
import type { Shape } from "../fields/shape.ts";
import type { Table } from "./table.ts";

export interface ViewClass {
  new (table: Table, offset: number, entity: number): View;
  /** Points a view at its entity's new offset, or at `GONE`. */
  move(view: View, offset: number): void;
  /** Absent if the component has no collection. */
  held?(view: View): HeldCollections;
}

export const GONE = -1;

export function refuseStale(shape: Shape, entity: number): never {
  return fail(
    "stale-view",
    `this view is of ${shape.name} on entity ${entity}, which has gone; read what you need before despawn or remove`,
  );
}

/** Lets `valuesOf`, `JSON.stringify` and `console.log` see the fields. */
export function describe(viewClass: ViewClass, { namedFields }: Shape): ViewClass {
  describeView(viewClass.prototype, (view: Record<string, unknown>) =>
    Object.fromEntries(namedFields.map(({ name }) => [name, plainOf(view[name])])),
  );
  return viewClass;
}

/** The views of the collections in one component's view. Each is stale once its field is assigned to. */
export class HeldCollections {
  readonly #table: Table;
  readonly #offsetOf: () => number;
  #handles: (Handle | undefined)[] = [];

  /** `offsetOf` fails if the component's view is stale. */
  constructor(table: Table, offsetOf: () => number) {
    this.#table = table;
    this.#offsetOf = offsetOf;
  }

  view(fieldIndex: number): View {
    const table = this.#table;
    const offset = this.#offsetOf();
    let handle = this.#handles[fieldIndex];
    if (!handle) {
      const { field, place } = table.shape.namedFields[fieldIndex];
      const read = (): Cell => table.columns[fieldIndex][this.#offsetOf()];
      const write = (cell: Cell): void => {
        table.columns[fieldIndex][this.#offsetOf()] = cell;
      };
      const announce = (): void => table.cells.announce?.(this.#offsetOf(), fieldIndex);
      handle = openHandle(field, table.columns[fieldIndex][offset], table.cells, { place, read, write, announce });
      this.#handles[fieldIndex] = handle;
    }
    // Here, so that the checks in a loop over its items never fail, and engines can move them out of the loop.
    handle.current();
    return handle.view;
  }

  /** One field's view, or all. */
  retire(fieldIndex?: number): void {
    for (const [index, handle] of this.#handles.entries()) {
      if (fieldIndex !== undefined && fieldIndex !== index) continue;
      handle?.retire();
      this.#handles[index] = undefined;
    }
  }
}

/**
 * Makes the class of a component's views. Source generated per component keeps every accessor monomorphic, which
 * is several times faster than closures that all components share. Where a content security policy forbids
 * generated code, the closures do the same job with the same results.
 */

import { type Json, refuseWrite, seal } from "../../values/internal.ts";
import type { NamedField, Shape } from "../fields/shape.ts";
import { CAN_GENERATE, compile } from "./generated-code.ts";
import type { Table } from "./table.ts";
import { describe, HeldCollections, refuseStale, type ViewClass } from "./view.ts";

export function viewClassFor(shape: Shape): ViewClass {
  return describe(CAN_GENERATE ? generatedClass(shape) : closureClass(shape), shape);
}

function generatedClass(shape: Shape): ViewClass {
  const hasCollections = shape.namedFields.some(({ field }) => field.walk !== undefined);
  // Engines may compile equal sources once. The name keeps components with the same fields from sharing accessors.
  const source = `"use strict"; ${JSON.stringify(shape.name)};
    ${shape.namedFields.map((_, index) => `const options${index} = shape.namedFields[${index}].field.options;`).join("")}
    return class View {
      #cells; #offset; #entity;
      constructor(table, offset, entity) {
        this.#cells = table.cells; this.#offset = offset; this.#entity = entity;
        ${hasCollections ? "this.#held = new Held(table, () => (this.#offset < 0 ? View.stale(this) : this.#offset));" : ""}
        seal(this);
      }
      ${hasCollections ? "#held; static held(view) { return view.#held; }" : ""}
      static move(view, offset) { view.#offset = offset; }
      static stale(view) { refuseStale(shape, view.#entity); }
      static toCell(view, index, value) {
        const { field, place } = shape.namedFields[index];
        const isUsual = view.#offset >= 0 && view.#cells.quickGate.open;
        const cell = isUsual ? field.toCell(value, place) : View.refuseOrAnnounce(view, index, value);
        ${hasCollections ? "view.#held.retire(index);" : ""}
        return cell;
      }
      static refuseOrAnnounce(view, index, value) {
        const { field, place } = shape.namedFields[index];
        if (view.#offset < 0) View.stale(view);
        if (!view.#cells.gate.open) refuseWrite("write " + place);
        const cell = field.toCell(value, place);
        view.#cells.announce?.(view.#offset, index, cell);
        return cell;
      }
      ${shape.namedFields.map(accessorSource).join("")}
    };`;
  const given = { shape, seal, refuseStale, refuseWrite, Held: HeldCollections };
  return compile<ViewClass>(Object.keys(given), source)(...Object.values(given));
}

/** Anything unusual goes to a static method, which keeps the accessors, and `toCell`, small enough to be inlined. */
function accessorSource({ name, field }: NamedField, index: number): string {
  const key = JSON.stringify(name);
  // No column has a cell at `GONE`.
  const cell = `(this.#cells.column${index}[this.#offset] ?? View.stale(this))`;
  const { read = cell, isCell = "false" } = {
    f64: { isCell: `typeof value === "number"` },
    i32: { isCell: `typeof value === "number" && (value | 0) === value` },
    bool: { read: `${cell} === 1`, isCell: `typeof value === "boolean"` },
    enum: { read: `options${index}[${cell}]` },
    u32: {},
    int: {},
    entity: {},
    string: {},
    json: { read: `this.#offset < 0 ? View.stale(this) : this.#cells.column${index}[this.#offset]` },
  }[field.kind as string] ?? { read: `this.#held.view(${index})` };
  return `
    get ${key}() { return ${read}; }
    set ${key}(value) {
      const cells = this.#cells, offset = this.#offset;
      if (offset >= 0 && cells.quickGate.open && ${isCell}) cells.column${index}[offset] = +value;
      else cells.column${index}[offset] = View.toCell(this, ${index}, value);
      cells.isTouched = true;
    }`;
}

function closureClass(shape: Shape): ViewClass {
  return class View {
    readonly #table: Table;
    readonly #entity: number;
    #offset: number;
    #held: HeldCollections | undefined;

    constructor(table: Table, offset: number, entity: number) {
      this.#table = table;
      this.#offset = offset;
      this.#entity = entity;
      seal(this);
    }

    static move(view: View, offset: number): void {
      view.#offset = offset;
    }

    static held(view: View): HeldCollections {
      view.#held ??= new HeldCollections(view.#table, () =>
        view.#offset < 0 ? refuseStale(shape, view.#entity) : view.#offset,
      );
      return view.#held;
    }

    static {
      for (const [index, { name, field, place }] of shape.namedFields.entries()) {
        Object.defineProperty(View.prototype, name, {
          get(this: View): unknown {
            if (this.#offset < 0) refuseStale(shape, this.#entity);
            if (field.walk) return View.held(this).view(index);
            return field.fromCell(this.#table.columns[index][this.#offset]);
          },
          set(this: View, value: Json): void {
            if (this.#offset < 0) refuseStale(shape, this.#entity);
            if (!this.#table.gate.open) refuseWrite(`write ${place}`);
            const cell = field.toCell(value, place);
            this.#table.cells.announce?.(this.#offset, index, cell);
            this.#table.columns[index][this.#offset] = cell;
            this.#table.cells.isTouched = true;
            this.#held?.retire(index);
          },
        });
      }
    }
  };
}

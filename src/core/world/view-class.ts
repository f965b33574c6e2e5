/**
 * Makes the class of a component's views. Source generated per component keeps every accessor monomorphic, which
 * is several times faster than closures that all components share. Where a content security policy forbids
 * generated code, the closures do the same job with the same results.
 */
import type { Shape, Slot } from "../declare/shape.ts";
import { attempt } from "../failure.ts";
import { refuseWrite } from "../gate.ts";
import type { Json } from "../json-value.ts";
import type { Table } from "./table.ts";
import { describe, refuseStale, seal, type ViewClass } from "./view.ts";

export function viewClassFor(shape: Shape): ViewClass {
  const generated = attempt(() => generatedClass(shape));
  return describe(generated.ok ? generated.value : closureClass(shape), shape);
}

function generatedClass(shape: Shape): ViewClass {
  const source = `"use strict";
    ${shape.slots.map((_, index) => `const { field: field${index}, place: place${index} } = shape.slots[${index}];`).join("")}
    return class View {
      #table; #row; #entity;
      constructor(table, row, entity) { this.#table = table; this.#row = row; this.#entity = entity; seal(this); }
      static move(view, row) { view.#row = row; }
      ${shape.slots.map(accessorSource).join("")}
    };`;
  return new Function("shape", "seal", "refuseStale", "refuseWrite", source)(shape, seal, refuseStale, refuseWrite);
}

function accessorSource({ name, field }: Slot, index: number): string {
  const key = JSON.stringify(name);
  const cell = `this.#table.columns[${index}][this.#row]`;
  const checked = `field${index}.toCell(value, place${index})`;
  const { read = cell, write = checked } = {
    f64: { write: `typeof value === "number" ? value : ${checked}` },
    i32: { write: `typeof value === "number" && (value | 0) === value ? value : ${checked}` },
    bool: { read: `${cell} === 1`, write: `value === true ? 1 : value === false ? 0 : ${checked}` },
    enum: { read: `field${index}.options[${cell}]` },
    entity: {},
    string: {},
    json: {},
  }[field.kind] as { read?: string; write?: string };
  return `
    get ${key}() {
      if (this.#row < 0) refuseStale(shape, this.#entity);
      return ${read};
    }
    set ${key}(value) {
      if (this.#row < 0) refuseStale(shape, this.#entity);
      if (!this.#table.gate.open) refuseWrite("write " + place${index});
      ${cell} = ${write};
    }`;
}

function closureClass(shape: Shape): ViewClass {
  return class View {
    readonly #table: Table;
    readonly #entity: number;
    #row: number;

    constructor(table: Table, row: number, entity: number) {
      this.#table = table;
      this.#row = row;
      this.#entity = entity;
      seal(this);
    }

    static move(view: View, row: number): void {
      view.#row = row;
    }

    static {
      for (const [index, { name, field, place }] of shape.slots.entries()) {
        Object.defineProperty(View.prototype, name, {
          get(this: View): unknown {
            if (this.#row < 0) refuseStale(shape, this.#entity);
            return field.fromCell(this.#table.columns[index][this.#row]);
          },
          set(this: View, value: Json): void {
            if (this.#row < 0) refuseStale(shape, this.#entity);
            if (!this.#table.gate.open) refuseWrite(`write ${place}`);
            this.#table.columns[index][this.#row] = field.toCell(value, place);
          },
        });
      }
    }
  };
}

/**
 * A copy of the loop behind `world.each` for each place that calls it. A loop that has seen only one callback and one
 * class of view lets the engine inline them all. Every copy does the same, so which one runs changes only the speed.
 */

import { CAN_GENERATE, compile } from "./generated-code.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

export type Visit = (...viewsThenEntity: unknown[]) => void;
type Loop = (store: Store, rows: Int32Array, tables: readonly Table[], visit: Visit, refuse: () => never) => void;

/** Only a program that makes source text as it runs has more. Its other callbacks get the shared loops. */
const MAX_LOOPS = 1024;

export class CompiledLoops {
  /** By the callback's text, which all closures of one function share and which keeps none of them alive. */
  readonly #byCallback = new Map<string, Map<string, Loop>>();
  #count = 0;

  /** `names` tells this list of `width` components from others. */
  find(visit: Visit, names: string, width: number): Loop | undefined {
    if (!CAN_GENERATE || typeof visit !== "function") return undefined;
    const text = Function.prototype.toString.call(visit);
    const known = this.#byCallback.get(text);
    let loop = known?.get(names);
    if (!loop && this.#count < MAX_LOOPS) {
      loop = compile<void>(["store", "rows", "tables", "visit", "refuse"], loopSource(width, this.#count++));
      this.#byCallback.set(text, (known ?? new Map()).set(names, loop));
    }
    return loop;
  }
}

/** Engines may compile equal sources once, so each has its own `serial`. */
function loopSource(width: number, serial: number): string {
  const each = (source: (index: number) => string): string =>
    Array.from({ length: width }, (_, n) => source(n)).join("");
  return `"use strict"; ${serial};
    const { entities, epoch } = store;
    ${each((n) => `const table${n} = tables[${n}], views${n} = table${n}.views;`)}
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index], entity = entities[row];
      ${width === 0 ? "if (!store.alive.has(row)) continue;" : ""}
      ${each(
        (n) => `let view${n} = views${n}[row];
        if (view${n} === undefined && (view${n} = table${n}.view(row, entity)) === undefined) continue;`,
      )}
      visit(${each((n) => `view${n}, `)}entity);
      if (store.epoch !== epoch) refuse();
    }`;
}

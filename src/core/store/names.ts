/** Stable names for entities. A name is a built-in component, so it is saved, hashed and despawned like any other. */

import { expectInteger, expectText, fail, refuseName, show } from "../../values/internal.ts";
import type { Entity, Resolve } from "../fields/field.ts";
import { field } from "../fields/field-types.ts";
import { builtInComponent } from "./component.ts";
import type { Store } from "./store.ts";
import type { Table } from "./table.ts";

export const NAME = builtInComponent("$name", { value: field.string });

export class Names {
  readonly #store: Store;
  readonly #table: Table;
  /** May hold names that have gone, so each answer is checked against the table. */
  #index: Map<string, Entity> | undefined;

  constructor(store: Store) {
    this.#store = store;
    this.#table = store.tableOf(NAME, "component");
  }

  /** After the table has been filled from elsewhere. */
  forget(): void {
    this.#index = undefined;
  }

  of(entity: Entity): string | undefined {
    const row = this.#store.rowOf(entity);
    return this.#table.has(row) ? (this.#table.columns[0][this.#table.offsetOf(row)] as string) : undefined;
  }

  find(name: string): Entity | undefined {
    const entity = this.#current().get(name);
    return entity !== undefined && this.of(entity) === name ? entity : undefined;
  }

  /** Takes an entity as it is, and a name for the entity that has it now. */
  readonly resolve: Resolve = (reference, place) =>
    typeof reference === "string"
      ? (this.find(reference) ?? refuseName("entity name", reference, this.all(), place))
      : expectInteger(reference, place, 0);

  all(): string[] {
    return Array.from(this.#table.members(), (offset) => this.#table.columns[0][offset] as string);
  }

  set(row: number, name: string): void {
    const entity = this.#store.entities[row];
    const holder = this.find(expectText(name, "an entity's name")) ?? entity;
    if (holder !== entity) fail("bad-call", `entity ${holder} is already named ${show(name)}; names are unique`);
    this.#table.set(row, [name]);
    this.#current().set(name, entity);
  }

  #current(): Map<string, Entity> {
    if (!this.#index || this.#index.size > 2 * this.#table.count + 64) {
      const rows = this.#table.rows();
      this.#index = new Map(this.all().map((name, index) => [name, this.#store.entities[rows[index]]]));
    }
    return this.#index;
  }
}

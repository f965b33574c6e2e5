/** A list, read and changed in place. */

import { expectFunction, expectInteger, expectWithin, fail, MAX_LIST_ITEMS, refuse } from "../../values/internal.ts";
import type { Cell, Items } from "../fields/cell.ts";
import type { List } from "../fields/collection-api.ts";
import type { Field } from "../fields/field.ts";
import { CollectionView } from "./collection-view.ts";
import type { Handle } from "./handle.ts";

type Visit<T = unknown> = (item: unknown, index: number) => T;

export class ListView extends CollectionView implements Record<keyof List<Field>, unknown> {
  readonly #handle: Handle<Items>;

  constructor(handle: Handle<Items>) {
    super(handle);
    this.#handle = handle;
  }

  get length(): number {
    return this.#handle.current().length;
  }

  at(index: number): unknown {
    const handle = this.#handle;
    const list = handle.current();
    if (!Number.isInteger(index)) refuse(`an index of ${handle.place}`, "an integer", index);
    const at = index < 0 ? index + list.length : index;
    return at >= 0 && at < list.length ? handle.item(at, list.at(at)) : undefined;
  }

  *[Symbol.iterator](): IterableIterator<unknown> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  *entries(): IterableIterator<[number, unknown]> {
    for (let index = 0; index < this.length; index++) yield [index, this.at(index)];
  }

  findIndex(test: Visit): number {
    for (let index = 0; index < this.length; index++) if (test(this.at(index), index)) return index;
    return -1;
  }

  find(test: Visit): unknown {
    const index = this.findIndex(test);
    return index < 0 ? undefined : this.at(index);
  }

  some(test: Visit): boolean {
    return this.findIndex(test) >= 0;
  }

  every(test: Visit): boolean {
    return !this.some((item, index) => !test(item, index));
  }

  includes(item: unknown): boolean {
    return [...this].includes(item);
  }

  filter(test: Visit): unknown[] {
    return [...this].filter((item, index) => test(item, index));
  }

  map<T>(change: Visit<T>): T[] {
    return Array.from(this, change);
  }

  reduce<T>(add: (total: T, item: unknown, index: number) => T, initial: T): T {
    return [...this].reduce<T>((total, item, index) => add(total, item, index), initial);
  }

  set(index: number, item: unknown): void {
    const handle = this.#handle;
    const { length } = handle.writable();
    if (!Number.isInteger(index) || index < 0 || index >= length)
      fail("bad-value", `${handle.placeOf(index)} is out of range: the list has ${length} items; push adds one`);
    handle.set(index, handle.check(index, item));
  }

  push(...items: unknown[]): number {
    const handle = this.#handle;
    const added = this.#checked(handle.writable().length, 0, items);
    return handle.draft().push(added);
  }

  pop(): unknown {
    return this.splice(Math.max(this.length - 1, 0), 1)[0];
  }

  shift(): unknown {
    return this.splice(0, 1)[0];
  }

  splice(start: number, count?: number, ...items: unknown[]): unknown[] {
    const handle = this.#handle;
    const { length } = handle.writable();
    if (!Number.isInteger(start) || start < 0 || start > length)
      refuse(`the start of a splice of ${handle.place}`, `an integer from 0 to ${length}`, start);
    const taken = Math.min(expectInteger(count ?? length, "the count of a splice", 0), length - start);
    const added = this.#checked(start, taken, items);
    if (taken === 0 && added.length === 0) return [];
    handle.shiftChildren(start, taken, added.length);
    const list = handle.draft();
    const gone: unknown[] = [];
    for (let index = start; index < start + taken; index++) gone.push(handle.field.item?.fromCell(list.at(index)));
    list.splice(start, taken, added);
    return gone;
  }

  sort(compare: (a: unknown, b: unknown) => number): void {
    const handle = this.#handle;
    handle.writable();
    expectFunction(compare, "the argument of sort");
    const items = this.toJSON() as unknown[];
    const order = [...items.keys()].sort((a, b) => compare(items[a], items[b]));
    if (handle.writable().length !== items.length) fail("bad-call", `${handle.place} changed while it was sorted`);
    handle.reorder(order);
  }

  clear(): void {
    this.replace([]);
  }

  #checked(start: number, taken: number, items: readonly unknown[]): Cell[] {
    const handle = this.#handle;
    const length = handle.node.length - taken + items.length;
    if (length > MAX_LIST_ITEMS) expectWithin(length, MAX_LIST_ITEMS, handle.place, "items");
    return items.map((item, offset) => handle.check(start + offset, item));
  }
}

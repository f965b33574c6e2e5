/** A map, read and changed in place. Its keys are kept in order, so that no history shows in how it iterates. */
import type { Items, MapKey } from "../fields/cell.ts";
import type { FieldMap, KeyField } from "../fields/collection-api.ts";
import { checkKey } from "../fields/collection-types.ts";
import type { Field } from "../fields/field.ts";
import { attempt } from "../values/failure.ts";
import { pathTo } from "../values/json-value.ts";
import { expectWithin, MAX_MAP_ENTRIES } from "../values/limits.ts";
import { CollectionView } from "./collection-view.ts";
import { Handle } from "./handle.ts";

export class MapHandle extends Handle<Items> {
  get keys(): MapKey[] {
    return this.node.keys as MapKey[];
  }

  key(given: unknown): MapKey {
    const type = this.field.key as Field;
    const key = attempt(() => checkKey(type, given, ""));
    return key.ok ? key.value : checkKey(type, given, this.place);
  }

  /** The key's index, or the complement of where it would go. */
  find(key: MapKey): number {
    const keys = this.current().keys as MapKey[];
    let [low, high] = [0, keys.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key ? low : ~low;
  }
}

export class MapView extends CollectionView implements Record<keyof FieldMap<KeyField, Field>, unknown> {
  readonly #handle: MapHandle;

  constructor(handle: MapHandle) {
    super(handle);
    this.#handle = handle;
  }

  get size(): number {
    return this.#handle.current().cells.length;
  }

  has(key: unknown): boolean {
    return this.#handle.find(this.#handle.key(key)) >= 0;
  }

  get(key: unknown): unknown {
    const handle = this.#handle;
    const index = handle.find(handle.key(key));
    return index < 0 ? undefined : handle.item(index, handle.node.cells[index]);
  }

  *keys(): IterableIterator<MapKey> {
    const handle = this.#handle;
    for (const key of (handle.current().keys as MapKey[]).slice()) if (handle.find(key) >= 0) yield key;
  }

  *values(): IterableIterator<unknown> {
    for (const key of this.keys()) yield this.get(key);
  }

  *entries(): IterableIterator<[MapKey, unknown]> {
    for (const key of this.keys()) yield [key, this.get(key)];
  }

  [Symbol.iterator](): IterableIterator<[MapKey, unknown]> {
    return this.entries();
  }

  set(given: unknown, value: unknown): void {
    const handle = this.#handle;
    const { length } = handle.writable().cells;
    const key = handle.key(given);
    const index = handle.find(key);
    if (index >= 0) {
      handle.set(index, handle.check(index, value));
      return;
    }
    expectWithin(length + 1, MAX_MAP_ENTRIES, handle.place, "entries");
    const cell = handle.toCell(handle.field.item as Field, value, pathTo(handle.place, key));
    handle.shiftChildren(~index, 0, 1);
    handle.draft().cells.splice(~index, 0, cell);
    handle.keys.splice(~index, 0, key);
  }

  delete(key: unknown): boolean {
    const handle = this.#handle;
    handle.writable();
    const index = handle.find(handle.key(key));
    if (index < 0) return false;
    handle.shiftChildren(index, 1, 0);
    handle.draft().cells.splice(index, 1);
    handle.keys.splice(index, 1);
    return true;
  }

  clear(): void {
    this.replace({});
  }
}

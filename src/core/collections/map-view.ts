/** A map, read and changed in place. Its keys are kept in order, so that no history shows in how it iterates. */

import { attempt, expectWithin, MAX_MAP_ENTRIES, pathTo } from "../../values/internal.ts";
import { type Cell, type Items, indexIn, type MapKey } from "../fields/cell.ts";
import type { FieldMap, KeyField } from "../fields/collection-api.ts";
import { checkKey } from "../fields/collection-types.ts";
import type { Field } from "../fields/field.ts";
import { CollectionView } from "./collection-view.ts";
import { Handle } from "./handle.ts";

/** A link in the chain of changes to a map's keys. The map holds only the empty last one, and each loop those after its start. */
interface KeyChanges {
  change?: { readonly key: MapKey; readonly wasThere: boolean } | { readonly replaced: Items };
  next?: KeyChanges;
}

export class MapHandle extends Handle<Items> {
  #nextChange: KeyChanges = {};

  key(given: unknown): MapKey {
    const type = this.field.key as Field;
    const key = attempt(() => checkKey(type, given, ""));
    return key.ok ? key.value : checkKey(type, given, this.place);
  }

  find(key: MapKey): number {
    return indexIn(this.current(), key);
  }

  insert(index: number, key: MapKey, cell: Cell): void {
    this.#note({ key, wasThere: false });
    this.shiftChildren(index, 0, 1);
    this.draft().splice(index, 0, [cell], [key]);
  }

  remove(index: number, key: MapKey): void {
    this.#note({ key, wasThere: true });
    this.shiftChildren(index, 1, 0);
    this.draft().splice(index, 1, []);
  }

  override adopt(node: Items): void {
    this.#note({ replaced: this.node });
    super.adopt(node);
  }

  /** Those that it had at the start and still has. It copies none, so a loop that takes only the first is cheap. */
  *keys(): IterableIterator<MapKey> {
    let key = this.current().keyAt(0);
    let unread = this.#nextChange;
    let had: Map<MapKey, boolean> | undefined;
    let replaced: Items | undefined;
    while (key !== undefined) {
      if (had?.get(key) ?? (!replaced || indexIn(replaced, key) >= 0)) yield key;
      const index = this.find(key);
      key = this.node.keyAt(index < 0 ? ~index : index + 1);
      for (; unread.change && !replaced; unread = unread.next as KeyChanges) {
        const { change } = unread;
        had ??= new Map();
        if ("replaced" in change) replaced = change.replaced;
        else if (!had.has(change.key)) had.set(change.key, change.wasThere);
      }
    }
  }

  #note(change: KeyChanges["change"]): void {
    const link = this.#nextChange;
    link.change = change;
    link.next = this.#nextChange = {};
  }
}

export class MapView extends CollectionView implements Record<keyof FieldMap<KeyField, Field>, unknown> {
  readonly #handle: MapHandle;

  constructor(handle: MapHandle) {
    super(handle);
    this.#handle = handle;
  }

  get size(): number {
    return this.#handle.current().length;
  }

  has(key: unknown): boolean {
    return this.#handle.find(this.#handle.key(key)) >= 0;
  }

  get(key: unknown): unknown {
    const handle = this.#handle;
    const index = handle.find(handle.key(key));
    return index < 0 ? undefined : handle.item(index, handle.node.at(index));
  }

  keys(): IterableIterator<MapKey> {
    return this.#handle.keys();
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
    const { length } = handle.writable();
    const key = handle.key(given);
    const index = handle.find(key);
    if (index >= 0) {
      handle.set(index, handle.check(index, value));
      return;
    }
    expectWithin(length + 1, MAX_MAP_ENTRIES, handle.place, "entries");
    const cell = handle.toCell(handle.field.item as Field, value, pathTo(handle.place, key));
    handle.insert(~index, key, cell);
  }

  delete(given: unknown): boolean {
    const handle = this.#handle;
    handle.writable();
    const key = handle.key(given);
    const index = handle.find(key);
    if (index < 0) return false;
    handle.remove(index, key);
    return true;
  }

  clear(): void {
    this.replace({});
  }
}

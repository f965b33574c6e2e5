/** What the views of lists, maps and grids have in common. */

import { describeView, fail } from "../../values/internal.ts";
import type { CollectionNode } from "../fields/cell.ts";
import type { Handle } from "./handle.ts";

export abstract class CollectionView {
  readonly #handle: Handle;

  constructor(handle: Handle) {
    this.#handle = handle;
  }

  replace(value: unknown): void {
    const handle = this.#handle;
    handle.writable();
    handle.replace(handle.field.toCell(value, handle.place) as CollectionNode);
  }

  declare toJSON: () => unknown;

  static {
    // Only a key that the view lacks gets this far.
    const refuseIndex = (key: string | symbol): void => {
      if (typeof key === "string" && /^\d+$/.test(key))
        fail("bad-call", `a collection has no [${key}]: read it with at or get, and write it with set`);
    };
    const noIndexes: ProxyHandler<object> = {
      get: (target, key, view) => refuseIndex(key) ?? Reflect.get(target, key, view),
      set: (target, key, value, view) => refuseIndex(key) ?? Reflect.set(target, key, value, view),
    };
    Object.setPrototypeOf(CollectionView.prototype, new Proxy({}, noIndexes));
    describeView(CollectionView.prototype, (view: CollectionView) =>
      view.#handle.field.fromCell(view.#handle.current()),
    );
  }
}

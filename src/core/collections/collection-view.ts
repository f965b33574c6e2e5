/** What the views of lists, maps and grids have in common. */
import type { CollectionNode } from "../fields/cell.ts";
import { describeView } from "../values/view.ts";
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
    describeView(CollectionView.prototype, (view: CollectionView) =>
      view.#handle.field.fromCell(view.#handle.current()),
    );
  }
}

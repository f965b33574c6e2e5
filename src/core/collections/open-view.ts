/** Makes the view of a collection. A record's is like a component's: a property for each field. */

import { cached, describeView, seal } from "../../values/internal.ts";
import type { Cell, Items } from "../fields/cell.ts";
import type { CollectionKind, Field } from "../fields/field.ts";
import type { Shape } from "../fields/shape.ts";
import { GridHandle, GridView } from "./grid-view.ts";
import { type Anchor, Handle, type Keeper } from "./handle.ts";
import { ListView } from "./list-view.ts";
import { MapHandle, MapView } from "./map-view.ts";
import { NUMBER_GRID_VIEWS, NumberGridHandle } from "./number-grid-view.ts";

type RecordClass = new (handle: Handle<Items>) => object;

// ticktape-allow module-state: a cache of a pure function of the shape
const RECORD_CLASSES = new WeakMap<Shape, RecordClass>();

export function openHandle(field: Field, node: Cell, keeper: Keeper, anchor: Anchor, parent?: Handle): Handle {
  function open<H extends Handle>(
    Kind: new (...args: ConstructorParameters<typeof Handle>) => H,
    View: new (handle: H) => object,
  ): H {
    const handle = new Kind(field, node, keeper, anchor, openHandle, parent);
    handle.adopt(handle.node);
    handle.view = seal(new View(handle));
    return handle;
  }
  switch (field.kind as CollectionKind) {
    case "record":
      return open(
        Handle<Items>,
        cached(RECORD_CLASSES, field.shape as Shape, () => recordClassOf(field.shape as Shape)),
      );
    case "list":
      return open(Handle<Items>, ListView);
    case "map":
      return open(MapHandle, MapView);
    case "grid": {
      const NumberView = NUMBER_GRID_VIEWS[(field.item as Field).kind];
      return NumberView ? open(NumberGridHandle, NumberView) : open(GridHandle, GridView);
    }
  }
}

function recordClassOf(shape: Shape): RecordClass {
  class RecordView {
    readonly #handle: Handle<Items>;

    constructor(handle: Handle<Items>) {
      this.#handle = handle;
    }

    static {
      describeView(RecordView.prototype, (view: RecordView) => shape.fromCells(view.#handle.current().cells));
      for (const [index, { name }] of shape.namedFields.entries()) {
        Object.defineProperty(RecordView.prototype, name, {
          get(this: RecordView): unknown {
            return this.#handle.item(index, this.#handle.current().cells[index]);
          },
          set(this: RecordView, value: unknown): void {
            this.#handle.writable();
            this.#handle.set(index, this.#handle.check(index, value));
          },
        });
      }
    }
  }
  return RecordView;
}

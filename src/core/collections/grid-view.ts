/** A grid, read and changed in place. A write copies one chunk, and at most once a tick. */

import { fail, refuse, show } from "../../values/internal.ts";
import { type Cell, CHUNK_BITS, CHUNK_CELLS, cellAt, type GridNode } from "../fields/cell.ts";
import type { Grid, GridMark } from "../fields/collection-api.ts";
import type { Field } from "../fields/field.ts";
import { checkGridSize } from "../fields/grid-data.ts";
import { buildGrid, filledGrid, identityOf, SHARE, type Shareable } from "../fields/grid-node.ts";
import { CollectionView } from "./collection-view.ts";
import { Handle } from "./handle.ts";

export class GridHandle extends Handle<GridNode> {
  protected override put({ cells: chunks }: GridNode, index: number, cell: Cell): void {
    const at = index >> CHUNK_BITS;
    chunks[at] = chunks[at].draft(this.keeper.drafts);
    chunks[at].cells[index & (CHUNK_CELLS - 1)] = cell;
  }
}

class Mark implements GridMark {
  readonly #node: GridNode;
  readonly width: number;
  readonly height: number;

  constructor(node: GridNode) {
    this.#node = node;
    this.width = node.width;
    this.height = node.height;
    Object.freeze(this);
  }

  static nodeOf(mark: unknown): GridNode {
    return mark instanceof Mark ? mark.#node : refuse("a mark", "from changesSince, or undefined", mark);
  }
}

export class GridView extends CollectionView implements Record<keyof Grid<Field>, unknown>, Shareable {
  readonly #handle: GridHandle;
  readonly #item: Field;
  readonly #isNested: boolean;

  constructor(handle: GridHandle) {
    super(handle);
    this.#handle = handle;
    this.#item = handle.field.item as Field;
    this.#isNested = this.#item.walk !== undefined;
  }

  get width(): number {
    return this.#handle.current().width;
  }

  get height(): number {
    return this.#handle.current().height;
  }

  has(x: number, y: number): boolean {
    return isInside(this.#handle.current(), x, y);
  }

  get(x: number, y: number): unknown {
    const grid = this.#handle.current();
    const index = isInside(grid, x, y) ? y * grid.width + x : this.#refuseOutside(x, y);
    return this.#handle.item(index, cellAt(grid, index));
  }

  set(x: number, y: number, item: unknown): void {
    const handle = this.#handle;
    const grid = handle.writable();
    const index = isInside(grid, x, y) ? y * grid.width + x : this.#refuseOutside(x, y);
    this.#put(index, handle.check(index, item));
  }

  fill(item: unknown, x = 0, y = 0, width = this.width - x, height = this.height - y): void {
    const handle = this.#handle;
    const grid = handle.writable();
    const cell = handle.toCell(this.#item, item, `a cell of ${handle.place}`);
    if (checkGridSize(width, height, `a fill of ${handle.place}`) === 0) return;
    const [right, bottom] = [x + width - 1, y + height - 1];
    if (!isInside(grid, x, y)) this.#refuseOutside(x, y);
    if (!isInside(grid, right, bottom)) this.#refuseOutside(right, bottom);
    if (width === grid.width && height === grid.height)
      handle.replace(filledGrid(this.#item, width, height, cell, handle.place));
    else
      for (let row = y; row < y + height; row++)
        for (let column = x; column < x + width; column++) this.#put(row * grid.width + column, cell);
  }

  resize(width: number, height: number, item?: unknown): void {
    const handle = this.#handle;
    const old = handle.writable();
    checkGridSize(width, height, handle.place);
    const fresh = item === undefined ? this.#item.initialCell : this.#item.toCell(item, `a cell of ${handle.place}`);
    // The new grid is no draft, so it may not hold one.
    handle.keeper.drafts.seal();
    handle.replace(
      buildGrid(this.#item, width + 0, height + 0, (index) => {
        const [x, y] = [index % width, Math.floor(index / width)];
        return isInside(old, x, y) ? cellAt(old, y * old.width + x) : fresh;
      }),
    );
  }

  each(visit: (x: number, y: number, item: unknown) => void): void {
    for (let y = 0; y < this.height; y++) for (let x = 0; x < this.width; x++) visit(x, y, this.get(x, y));
  }

  changesSince(mark: GridMark | undefined, visit: (x: number, y: number, item: unknown) => void): GridMark {
    const item = this.#item;
    const grid = this[SHARE](item) as GridNode;
    const { width, height, cells: chunks } = grid;
    const marked = mark === undefined ? undefined : Mark.nodeOf(mark);
    const before = marked?.width === width && marked.height === height ? marked.cells : undefined;
    for (let chunk = 0; chunk < chunks.length; chunk++) {
      if (chunks[chunk] === before?.[chunk]) continue;
      const [{ cells }, old] = [chunks[chunk], before?.[chunk].cells];
      for (let offset = 0; offset < cells.length; offset++) {
        const cell = cells[offset];
        if (old && (Object.is(cell, old[offset]) || identityOf(item, cell) === identityOf(item, old[offset]))) continue;
        const index = chunk * CHUNK_CELLS + offset;
        const [x, y] = [index % width, Math.floor(index / width)];
        visit(x, y, this.get(x, y));
      }
    }
    return new Mark(grid);
  }

  [SHARE](item: Field): GridNode | undefined {
    if (item !== this.#item) return undefined;
    this.#handle.keeper.drafts.seal();
    return this.#handle.current();
  }

  /** Writing what a cell holds already copies nothing. An item that is a collection is replaced even so, views and all. */
  #put(index: number, cell: Cell): void {
    if (this.#isNested || !Object.is(cell, cellAt(this.#handle.node, index))) this.#handle.set(index, cell);
  }

  #refuseOutside(x: unknown, y: unknown): never {
    const { place, node } = this.#handle;
    const why =
      Number.isInteger(x) && Number.isInteger(y) ? `it is ${node.width} by ${node.height}` : "x and y must be integers";
    return fail("bad-value", `${place}[${show(x)},${show(y)}] is not in the grid: ${why}`);
  }
}

function isInside({ width, height }: GridNode, x: number, y: number): boolean {
  return (x | 0) === x && (y | 0) === y && x >= 0 && y >= 0 && x < width && y < height;
}

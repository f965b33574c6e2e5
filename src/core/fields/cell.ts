/**
 * What a column holds. A collection's cell is a tree of nodes. A node changes in place only while it is a draft of the
 * running system; after that it never changes, and a write copies the path to it. So checkpoints and forks share nodes,
 * a node's digest holds for as long as it lives, and a collection that is the same node has not changed.
 */

import type { Json } from "../../values/internal.ts";
import type { Column } from "./column.ts";
import { spliceAfterGap } from "./gap.ts";

export type Cell = Json | CollectionNode;

/** The cells of a grid, row by row, are kept in chunks of this many. The number is part of the hash's byte form. */
export const CHUNK_BITS = 9;
export const CHUNK_CELLS = 1 << CHUNK_BITS;

/** One for each store. The nodes whose `draftOf` is `token` are its drafts. */
export class Drafts {
  token: object = {};

  /** Call before a node is shared or its digest is kept. */
  seal(): void {
    this.token = {};
  }
}

export type MapKey = string | number;

/** The bytes that a list of records was last hashed as, and the items that it had then. */
export interface Transcript {
  items: readonly Cell[];
  readonly bytes: Uint8Array;
}

export class CollectionNode<Cells extends Column = Column> {
  /** A grid's size. */
  readonly width: number;
  readonly height: number;
  draftOf: object | undefined;
  /** The two words of its digest, once `isHashed`. */
  isHashed = false;
  low = 0;
  high = 0;
  /** It passes from a node to its draft, so that only the items that change are written again. */
  transcript: Transcript | undefined = undefined;
  readonly #cells: Cells;
  readonly #keys: MapKey[] | undefined;
  /** The unused places at the front of both, which a splice leaves until they are read whole. */
  #gap = 0;

  constructor(cells: Cells, keys?: MapKey[], width = 0, height = 0) {
    this.#cells = cells;
    this.#keys = keys;
    this.width = width;
    this.height = height;
    this.draftOf = undefined;
  }

  /** A list's items, a record's fields in order, a map's values by key, a grid's chunks, or a chunk's cells. */
  get cells(): Cells {
    if (this.#gap !== 0) this.#closeGap();
    return this.#cells;
  }

  /** A map's keys, ascending. */
  get keys(): MapKey[] | undefined {
    if (this.#gap !== 0) this.#closeGap();
    return this.#keys;
  }

  /** Between splices, use this and the methods below: reading `cells` or `keys` then moves every item. */
  get length(): number {
    return this.#cells.length - this.#gap;
  }

  at(index: number): Cell {
    return this.#cells[this.#gap + index];
  }

  keyAt(index: number): MapKey | undefined {
    return this.#keys?.[this.#gap + index];
  }

  /** Only for a draft, as are `push` and `splice`. */
  put(index: number, cell: Cell): void {
    this.#cells[this.#gap + index] = cell;
  }

  push(added: readonly Cell[]): number {
    return (this.#cells as Column as Cell[]).push(...added) - this.#gap;
  }

  /** A map takes a key for each added cell. */
  splice(start: number, count: number, added: readonly Cell[], keys: readonly MapKey[] = []): void {
    if (this.#keys) spliceAfterGap(this.#keys, this.#gap, start, count, keys);
    this.#gap = spliceAfterGap(this.#cells as Column as Cell[], this.#gap, start, count, added);
  }

  /** Itself if it is a draft already. */
  draft({ token }: Drafts): this {
    if (this.draftOf === token) return this;
    const copy = new CollectionNode(this.cells.slice(), this.keys?.slice(), this.width, this.height);
    copy.draftOf = token;
    copy.transcript = this.transcript;
    this.transcript = undefined;
    return copy as this;
  }

  #closeGap(): void {
    (this.#cells as Column as Cell[]).splice(0, this.#gap);
    this.#keys?.splice(0, this.#gap);
    this.#gap = 0;
  }
}

export type Items = CollectionNode<Cell[]>;
export type GridNode = CollectionNode<CollectionNode[]>;

export function cellAt({ cells }: GridNode, index: number): Cell {
  return cells[index >> CHUNK_BITS].cells[index & (CHUNK_CELLS - 1)];
}

/** The key's index, or the complement of where it would go. */
export function indexIn(map: Items, key: MapKey): number {
  let [low, high] = [0, map.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((map.keyAt(middle) as MapKey) < key) low = middle + 1;
    else high = middle;
  }
  return map.keyAt(low) === key ? low : ~low;
}

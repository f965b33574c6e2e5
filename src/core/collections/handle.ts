/**
 * The link from a view to its node. Each collection in use has one handle, which its parent keeps. So a view of an item
 * follows that item when others are added or removed, and is stale once the item is removed or replaced.
 */

import { attempt, fail, type Gate, refuseWrite } from "../../values/internal.ts";
import type { Cell, CollectionNode, Drafts } from "../fields/cell.ts";
import type { Field } from "../fields/field.ts";
import { spliceAfterGap } from "../fields/gap.ts";
import { expectShallow } from "../fields/nesting.ts";
import type { Walk } from "../fields/walk.ts";

/** The field of a component or a resource that holds a collection. */
export interface Anchor {
  readonly place: string;
  /** Fails if the holder has gone. */
  read(): Cell;
  write(cell: Cell): void;
  /** Tells whoever watches the field that it is about to be written. */
  announce(): void;
}

/** What the handles of one table share. */
export interface Keeper {
  readonly gate: Gate;
  /** The gate, or one that is always shut while the table is watched. Only a write that finds it shut has more to do. */
  quickGate: Gate;
  readonly drafts: Drafts;
  /** Rises whenever a cell may have been replaced, or a holder removed, other than through a view. */
  era: number;
  /** Set by every write. */
  isTouched: boolean;
}

export class Handle<Node extends CollectionNode = CollectionNode> {
  readonly field: Field;
  readonly keeper: Keeper;
  /** What game code holds. */
  view!: object;
  node: Node;
  /** The keeper's era at which `node` was last known to be right, or -1. */
  era = -1;
  /** The handles of those items that are collections and have been asked for, by index, after a gap. */
  #children: (Handle | undefined)[] = [];
  #gap = 0;
  /** The position of its first item. Moving it renumbers all the children at once. */
  #origin = 0;
  /** Its index in its parent, plus the parent's origin. */
  #position = 0;
  readonly #parent: Handle | undefined;
  readonly #anchor: Anchor;
  readonly #open: OpenHandle;
  readonly #walk: Walk;
  /** What the collections that hold it put around it. */
  readonly #levels: number;
  /** Where it was, once it is stale. */
  #lastPlace: string | undefined;

  constructor(field: Field, node: Cell, keeper: Keeper, anchor: Anchor, open: OpenHandle, parent?: Handle) {
    this.field = field;
    this.node = node as Node;
    this.keeper = keeper;
    this.#anchor = anchor;
    this.#open = open;
    this.#walk = field.walk as Walk;
    this.#parent = parent;
    this.#levels = parent ? parent.#levels + parent.#walk.levels : 0;
  }

  itemField(index: number): Field {
    return this.field.item ?? this.#walk.types[index];
  }

  /** Puts an item into a draft. */
  protected put(draft: Node, index: number, cell: Cell): void {
    draft.put(index, cell);
  }

  /** In its parent. */
  get #index(): number {
    return this.#position - (this.#parent as Handle).#origin;
  }

  get place(): string {
    return this.#parent ? this.#parent.placeOf(this.#index) : this.#anchor.place;
  }

  placeOf(index: number): string {
    return this.place + this.#walk.stepTo(this.node, index);
  }

  /** The node to read. Fails if the view is stale. */
  current(): Node {
    if (this.era !== this.keeper.era) this.#refresh();
    return this.node;
  }

  /** The node, for a write that has yet to be checked. */
  writable(): Node {
    const node = this.current();
    if (this.keeper.quickGate.open) return node;
    if (!this.keeper.gate.open) refuseWrite(`write ${this.place}`);
    this.#anchor.announce();
    return node;
  }

  /** The node to change in place. Call `writable` and check everything first. */
  draft(): Node {
    const draft = this.node.draft(this.keeper.drafts);
    this.keeper.isTouched = true;
    if (draft !== this.node) this.#become(draft);
    return draft;
  }

  /** Replaces all that it holds. */
  replace(node: Node): void {
    expectShallow(this.field, node, this.#levels, this.place);
    this.adopt(node);
    this.#become(node);
  }

  /** Checks a value for an item of this type. */
  toCell(field: Field, value: unknown, place: string): Cell {
    return expectShallow(field, field.toCell(value, place), this.#levels + this.#walk.levels, place);
  }

  /** As `toCell`, for the item at an index. The place is spelled out only on failure. */
  check(index: number, value: unknown): Cell {
    const field = this.itemField(index);
    const cell = attempt(() => this.toCell(field, value, ""));
    return cell.ok ? cell.value : this.toCell(field, value, this.placeOf(index));
  }

  /** Replaces one item, which exists. */
  set(index: number, cell: Cell): void {
    this.#children[this.#gap + index]?.retire();
    this.put(this.draft(), index, cell);
  }

  /** An item as game code sees it. */
  item(index: number, cell: Cell): unknown {
    const field = this.itemField(index);
    if (field.walk === undefined) return field.fromCell(cell);
    let child = this.#children[this.#gap + index];
    if (!child) {
      child = this.#open(field, cell, this.keeper, this.#anchor, this);
      child.#position = this.#origin + index;
      this.#children[this.#gap + index] = child;
    }
    child.current();
    return child.view;
  }

  /** Call before `count` items from `start` on give way to `added` others. */
  shiftChildren(start: number, count: number, added: number): void {
    const known = this.#children.length - this.#gap;
    if (start >= known) return;
    const end = Math.min(start + count, known);
    for (let index = start; index < end; index++) this.#children[this.#gap + index]?.retire();
    if (start < known - end) {
      this.#moveChildren(0, start, count - added);
      this.#origin += count - added;
    } else this.#moveChildren(end, known, added - count);
    this.#gap = spliceAfterGap(this.#children, this.#gap, start, end - start, new Array(added).fill(undefined));
  }

  /** `order` has the old index of each item. */
  reorder(order: readonly number[]): void {
    const { cells } = this.draft();
    const old = cells.slice();
    for (const [index, from] of order.entries()) cells[index] = old[from];
    this.#children = order.map((from) => this.#children[this.#gap + from]);
    this.#gap = 0;
    for (const [index, child] of this.#children.entries()) if (child) child.#position = this.#origin + index;
  }

  /** Takes on a node that it did not make by its own writes. */
  adopt(node: Node): void {
    this.#retireChildren();
    this.node = node;
  }

  retire(): void {
    this.#retireChildren();
    this.#lastPlace = this.place;
    this.era = -1;
    if (this.#parent) this.#parent.#children[this.#parent.#gap + this.#index] = undefined;
  }

  #retireChildren(): void {
    this.shiftChildren(0, this.#children.length - this.#gap, 0);
  }

  #moveChildren(start: number, end: number, distance: number): void {
    for (let index = start; index < end; index++) {
      const child = this.#children[this.#gap + index];
      if (child) child.#position += distance;
    }
  }

  #become(node: Node): void {
    this.node = node;
    this.keeper.isTouched = true;
    if (this.#parent) this.#parent.put(this.#parent.draft(), this.#index, node);
    else this.#anchor.write(node);
  }

  #refresh(): void {
    const cell = this.#parent ? (this.#lastPlace ?? this.#parent.current()) : this.#anchor.read();
    if (this.#lastPlace !== undefined) {
      fail(
        "stale-view",
        `this view is of ${this.#lastPlace}, which has been removed or replaced; copy it first with valuesOf(view)`,
      );
    }
    // Only a rewind changes a cell under its handle.
    if (!this.#parent && cell !== this.node) this.adopt(cell as Node);
    this.era = this.keeper.era;
  }
}

export type OpenHandle = (field: Field, node: Cell, keeper: Keeper, anchor: Anchor, parent?: Handle) => Handle;

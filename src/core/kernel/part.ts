/**
 * The kernel holds a game's state as parts, and knows nothing of what is in one. Whatever meets this contract is
 * hashed, saved, rewound, compared and shown by every tool. The entity store is one part.
 */

import type { Gate, Json, JsonObject } from "../../values/internal.ts";
import type { Column } from "../fields/column.ts";
import type { Shape } from "../fields/shape.ts";
import type { CellWriter } from "./cell-writer.ts";

export interface PartDeclaration<P extends Part = Part> {
  /** Its key in a snapshot's `parts`. The store has none: its keys are the snapshot's own. */
  readonly name?: string;
  /** The part may change only while `gate` is open. */
  create(gate: Gate): P;
}

export interface Part<Image = unknown> {
  /** Every field that it holds, in place. */
  readonly groups: readonly FieldGroup[];
  /** The cells must be a function of what `save` returns. */
  hash(cells: CellWriter): void;
  /** A fast copy in memory. It may take over the arrays of `reuse`. */
  capture(reuse?: Image): Image;
  restore(image: Image): void;
  /** Its fields, in their portable spelling. */
  save(): JsonObject;
  /** What a load needs beyond its fields. It is neither hashed nor compared. */
  hidden?(): string;
  /** Fills a new part from what `save` and `hidden` gave, or fails with the place that is wrong. */
  load(saved: JsonObject, hidden?: unknown): void;
  /** Called whenever game code has stopped running. */
  settle?(): void;
  /** Returns to how it was created. What it returns is called after `setup`, to put back the declarations in `keep`. */
  leaveLevel(keep: readonly unknown[]): () => void;
}

/** Fields that are held together, such as one component's: a column for each, and a row for each holder. */
export interface FieldGroup {
  readonly shape: Shape;
  /** One for each field of the shape. */
  readonly columns: readonly Column[];
  /** Where each holder is in the columns, in ascending order of holder. */
  members(): Int32Array;
  /** If true, `members()` may not ascend. */
  readonly isPacked?: boolean;
  /** Where each holder is in the group of all holders. Only a group with holders need say. */
  rows?(): Int32Array;
  /** Whether it has the holder that is at `row` in the group of all holders. Only a group with holders need say. */
  has?(row: number): boolean;
  /** Where that holder is in this group's columns, if it may be elsewhere than at `row`. */
  offsetOf?(row: number): number;
  /** The lasting number of the holder at one of `members()`. A group that exists only once has one row, and no holder. */
  readonly holderAt?: ((row: number) => number) | undefined;
}

/** One holder of fields in a snapshot. Tools read a snapshot as a list of these, so they need no game and no store. */
export interface FieldHolder {
  /** `sim` covers the tick, seed, level, config, outcome, clocks and next entity. */
  readonly kind: "entity" | "resource" | "part" | "rng" | "input" | "sim";
  readonly entity?: number;
  /** By the first step of their paths, in their portable spelling. */
  readonly fields: { readonly [name: string]: Json | undefined };
}

/** The byte form of collections, as docs/formats.md gives it. Each node keeps its digest, so only what changed is hashed. */

import type { Json } from "../../values/internal.ts";
import type { Cell, CollectionNode, GridNode, Items, Transcript } from "../fields/cell.ts";
import type { CollectionKind, Field } from "../fields/field.ts";
import type { Shape } from "../fields/shape.ts";
import type { CellWriter } from "./cell-writer.ts";
import { CELL_BYTES, type Digest } from "./digests.ts";

/** The nodes must be sealed. A record is written in place, and any other collection as one digest. */
export function writeCell(out: CellWriter, field: Field, cell: Cell): void {
  const { shape } = field;
  if (shape) writeRecord(out, shape, out.digestOf(shape.names), cell as Items);
  else if (field.walk) {
    const node = cell as CollectionNode;
    if (!node.isHashed) out.hashInto(node, bytesOf(out, field, node));
    out.digest(node);
  } else out.value(field.fromCell(cell) as Json);
}

function writeRecord(out: CellWriter, { namedFields }: Shape, names: Digest, { cells }: Items): void {
  out.digest(names);
  for (let index = 0; index < namedFields.length; index++) {
    const { field } = namedFields[index];
    // Most cells are their own value, and need no call.
    if (field.options || field.walk) writeCell(out, field, cells[index]);
    else out.value(cells[index] as Json);
  }
}

function bytesOf(out: CellWriter, field: Field, node: CollectionNode): Uint8Array {
  const item = field.item as Field;
  switch (field.kind as Exclude<CollectionKind, "record">) {
    case "list":
      return item.shape ? bytesOfRecords(out, item.shape, node as Items) : bytesOfItems(out, item, node);
    case "map":
      return bytesOfItems(out, item, node);
    case "grid":
      return bytesOfGrid(out, item, node as GridNode);
  }
}

function bytesOfItems(out: CellWriter, item: Field, { keys, cells }: CollectionNode): Uint8Array {
  const start = out.length;
  out.value(cells.length);
  for (let index = 0; index < cells.length; index++) {
    if (keys) out.value(keys[index]);
    writeCell(out, item, cells[index]);
  }
  return out.take(start);
}

function bytesOfRecords(out: CellWriter, shape: Shape, list: Items): Uint8Array {
  const { cells, transcript } = list;
  if (transcript?.items.length === cells.length) return amend(out, shape, transcript, cells);
  const start = out.length;
  const names = out.digestOf(shape.names);
  out.value(cells.length);
  for (let index = 0; index < cells.length; index++) writeRecord(out, shape, names, cells[index] as Items);
  const bytes = out.take(start);
  // A list that has never been changed in place probably never will be.
  if (list.draftOf) list.transcript = { items: cells, bytes: bytes.slice() };
  return bytes;
}

/** Writes each run of changed records over the old ones. Records of one shape all have the same size. */
function amend(out: CellWriter, shape: Shape, transcript: Transcript, records: readonly Cell[]): Uint8Array {
  const { items: old, bytes } = transcript;
  const names = out.digestOf(shape.names);
  const start = out.length;
  const size = (bytes.length - CELL_BYTES) / records.length;
  for (let index = 0; index < records.length; index++) {
    if (records[index] === old[index]) continue;
    const offset = CELL_BYTES + size * index;
    for (; index < records.length && records[index] !== old[index]; index++)
      writeRecord(out, shape, names, records[index] as Items);
    bytes.set(out.take(start), offset);
  }
  transcript.items = records;
  return bytes;
}

function bytesOfGrid(out: CellWriter, item: Field, { width, height, cells: chunks }: GridNode): Uint8Array {
  const gridStart = out.length;
  out.value(width);
  out.value(height);
  for (let index = 0; index < chunks.length; index++) {
    const chunk = chunks[index];
    if (chunk.isHashed) continue;
    const { cells } = chunk;
    const start = out.length;
    if (Array.isArray(cells)) for (const cell of cells) writeCell(out, item, cell);
    else out.wholeColumn(item, cells);
    out.hashInto(chunk, out.take(start));
  }
  out.digests(chunks);
  return out.take(gridStart);
}

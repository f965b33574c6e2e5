/** The byte form of collections, as docs/hash.md gives it. Each node keeps its digest, so only what changed is hashed. */
import type { Cell, CollectionNode, GridNode, Items } from "../fields/cell.ts";
import type { Field } from "../fields/field.ts";
import type { Json } from "../values/json-value.ts";
import type { CellWriter } from "./cell-writer.ts";

/** The nodes must be sealed. A record is written in place, and any other collection as one digest. */
export function writeCell(out: CellWriter, field: Field, cell: Cell): void {
  const { shape } = field;
  if (shape) {
    out.value(shape.names);
    const { slots } = shape;
    for (let index = 0; index < slots.length; index++) writeCell(out, slots[index].field, (cell as Items).cells[index]);
  } else if (field.item) {
    const node = cell as CollectionNode;
    if (!node.isHashed) hashNode(out, field, node);
    out.digest(node);
  } else out.value(field.fromCell(cell) as Json);
}

function hashNode(out: CellWriter, field: Field, node: CollectionNode): void {
  const item = field.item as Field;
  const start = out.length;
  if (field.kind === "grid") writeChunks(out, item, node as GridNode);
  else {
    const { keys, cells } = node;
    out.value(cells.length);
    for (let index = 0; index < cells.length; index++) {
      if (keys) out.value(keys[index]);
      writeCell(out, item, cells[index]);
    }
  }
  out.takeDigest(start, node);
}

function writeChunks(out: CellWriter, item: Field, { width, height, cells: chunks }: GridNode): void {
  out.value(width);
  out.value(height);
  for (let index = 0; index < chunks.length; index++) {
    const chunk = chunks[index];
    if (chunk.isHashed) continue;
    const { cells } = chunk;
    const start = out.length;
    if (Array.isArray(cells)) for (const cell of cells) writeCell(out, item, cell);
    else out.wholeColumn(item, cells);
    out.takeDigest(start, chunk);
  }
  out.digests(chunks);
}
